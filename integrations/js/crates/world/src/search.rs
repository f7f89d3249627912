//! Queries, with their filter and their results.

use octostep_controller::spatial::{
    Cast, ColliderId, Filter, Hit, Layers, Ray, SceneSnapshot, StartOverlap, Tag, Target,
};
use wasm_bindgen::prelude::*;

use crate::scene::{Scene, load_snapshot};
use common::error::Result;
use common::wire::{Wire, answer, id_to_number, number_to_id};

/// The parts of a filter that are too long for the wire.
#[derive(Default)]
struct Narrowing {
    without: Vec<ColliderId>,
    without_tags: Vec<Tag>,
    as_of: Option<SceneSnapshot>,
}

impl Narrowing {
    /// Every query's record starts with its layers.
    fn filter(&self, wire: &mut Wire) -> Filter<'_> {
        let mut filter = Filter::ALL.on_layers(Layers(wire.number() as u32));
        if !(self.without.is_empty() && self.without_tags.is_empty()) {
            filter = filter.without(&self.without).without_tags(&self.without_tags);
        }
        match &self.as_of {
            Some(snapshot) => filter.as_of(snapshot),
            None => filter,
        }
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Search {
    narrowing: Narrowing,
    hits: Vec<Hit<Target>>,
}

/// A query for one hit gives it on the wire, and says whether there is one. A query for many returns their number.
#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Search {
        Self::default()
    }

    /// It holds for all queries until the next call.
    pub fn narrow(
        &mut self,
        without: &[f64],
        without_tags: Vec<u16>,
        as_of: Option<Vec<u8>>,
    ) -> Result {
        let as_of = as_of.as_deref().map(load_snapshot).transpose()?;
        let without = without.iter().copied().map(number_to_id).collect();
        self.narrowing = Narrowing { without, without_tags, as_of };
        Ok(())
    }

    pub fn cast_ray(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        give(scene.inner.cast_ray(ray(wire), &filter))
    }

    pub fn blocks_ray(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        scene.inner.blocks_ray(ray(wire), &filter)
    }

    pub fn cast_ray_all(&mut self, scene: &Scene) -> usize {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        scene.inner.cast_ray_all(ray(wire), &filter, &mut self.hits);
        self.hits.len()
    }

    /// Takes a probe, its motion, and what to do about an overlap at the start.
    pub fn cast(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        let cast = Cast::new(wire.probe(), wire.vector())
            .with_start_overlap(wire.choice([StartOverlap::Hit, StartOverlap::IgnoreIfLeaving]));
        give(scene.inner.cast(cast, &filter))
    }

    pub fn contacts(&mut self, scene: &Scene) -> usize {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        scene.inner.contacts(wire.probe(), &filter, &mut self.hits);
        self.hits.len()
    }

    pub fn deepest_contact(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        give(scene.inner.deepest_contact(wire.probe(), &filter))
    }

    /// Takes a point, and how far to look.
    pub fn closest_point(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        give(scene.inner.closest_point(wire.vector(), wire.float(), &filter))
    }

    /// Takes a probe and its motion, and gives how far it gets.
    pub fn slide(&self, scene: &Scene) {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        answer(Some(scene.inner.slide(wire.probe(), wire.vector(), &filter, |_| {})));
    }

    /// Takes a probe, and gives the way out.
    pub fn push_out(&self, scene: &Scene) {
        let wire = &mut Wire::default();
        let filter = self.narrowing.filter(wire);
        answer(Some(scene.inner.push_out(wire.probe(), &filter)));
    }

    pub fn volumes_at(&self, scene: &Scene) -> Vec<f64> {
        let (wire, mut volumes) = (&mut Wire::default(), Vec::new());
        let filter = self.narrowing.filter(wire);
        scene.inner.volumes_at(wire.probe(), &filter, &mut volumes);
        volumes.into_iter().map(id_to_number).collect()
    }

    /// Nine coordinates for each triangle.
    pub fn triangles_in_box(&self, scene: &Scene) -> Vec<f32> {
        let (wire, mut coordinates) = (&mut Wire::default(), Vec::new());
        let filter = self.narrowing.filter(wire);
        scene.inner.for_each_triangle_in_box(wire.bounds(), &filter, |_, triangle| {
            coordinates.extend(triangle.corners().map(|corner| corner.to_array()).as_flattened());
        });
        coordinates
    }

    /// Gives one of the last query's hits.
    pub fn hit(&self, index: usize) {
        give(self.hits.get(index).copied());
    }
}

fn ray(wire: &mut Wire) -> Ray {
    Ray::new(wire.vector(), wire.vector()).with_max_distance(wire.float())
}

fn give(hit: Option<Hit<Target>>) -> bool {
    hit.inspect(|hit| _ = Wire::default().put_hit(hit)).is_some()
}
