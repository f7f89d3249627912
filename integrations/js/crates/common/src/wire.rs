//! A few numbers in the module's memory, which both languages write and read.
//!
//! Vectors and hits cross here and not as arguments or results, because a JavaScript engine may allocate for each
//! float that is passed and does for each array. Both sides go through a record from its start, in the same order.

use std::sync::atomic::{AtomicU64, Ordering};

use octostep_spatial::glam::{DAffine3, DMat4, DVec3, Quat, Vec3};
use octostep_spatial::{Aabb, Capsule, ColliderId, Hit, OrientedBox, Pose, Probe, Side, Target};
use wasm_bindgen::prelude::*;

const LENGTH: usize = 48;
const FIRST_AUTOMATIC_ID: u64 = 1 << 63;
/// A JavaScript number holds every whole number below this.
const EXACT: u64 = 1 << 53;

/// The bits of `f64`s. There is one thread, and atomics are how a static changes without `unsafe`.
static NUMBERS: [AtomicU64; LENGTH] = [const { AtomicU64::new(0) }; LENGTH];

#[wasm_bindgen]
pub fn wire_address() -> usize {
    NUMBERS.as_ptr().expose_provenance()
}

#[wasm_bindgen]
pub fn wire_length() -> usize {
    LENGTH
}

/// An id as JavaScript has it. Automatic ones are too large for a number, so they count down from -1.
pub fn id_to_number(id: ColliderId) -> f64 {
    if id.is_automatic() { -1.0 - (id.0 - FIRST_AUTOMATIC_ID) as f64 } else { id.0 as f64 }
}

pub fn number_to_id(number: f64) -> ColliderId {
    ColliderId(if number < 0.0 {
        FIRST_AUTOMATIC_ID | (-1.0 - number) as u64
    } else {
        number as u64
    })
}

pub fn fits_in_a_number(id: ColliderId) -> bool {
    id.0 & !FIRST_AUTOMATIC_ID < EXACT - 1
}

/// A place in the record. NaN stands for a value that is absent.
#[derive(Default)]
pub struct Wire {
    next: usize,
}

impl Wire {
    #[inline]
    fn slot(&mut self) -> &'static AtomicU64 {
        self.next += 1;
        &NUMBERS[self.next - 1]
    }

    #[inline]
    pub fn number(&mut self) -> f64 {
        f64::from_bits(self.slot().load(Ordering::Relaxed))
    }

    pub fn float(&mut self) -> f32 {
        self.number() as f32
    }

    pub fn optional(&mut self) -> Option<f64> {
        Some(self.number()).filter(|number| !number.is_nan())
    }

    /// The one of `options` whose index is next.
    pub fn choice<T: Copy, const N: usize>(&mut self, options: [T; N]) -> T {
        options[(self.number() as usize).min(N - 1)]
    }

    pub fn point(&mut self) -> DVec3 {
        DVec3::new(self.number(), self.number(), self.number())
    }

    pub fn vector(&mut self) -> Vec3 {
        self.point().as_vec3()
    }

    pub fn optional_vector(&mut self) -> Option<Vec3> {
        Some(self.vector()).filter(|vector| !vector.is_nan())
    }

    pub fn id(&mut self) -> Option<ColliderId> {
        self.optional().map(number_to_id)
    }

    pub fn pose(&mut self) -> Pose {
        Pose::new(
            self.vector(),
            Quat::from_xyzw(self.float(), self.float(), self.float(), self.float()),
        )
    }

    /// Sixteen numbers, column by column.
    pub fn matrix(&mut self) -> DAffine3 {
        DAffine3::from_mat4(DMat4::from_cols_array(&std::array::from_fn(|_| self.number())))
    }

    pub fn bounds(&mut self) -> Aabb {
        Aabb::new(self.vector(), self.vector())
    }

    pub fn capsule(&mut self) -> Capsule {
        Capsule::new(self.vector(), self.vector(), self.float())
    }

    pub fn probe(&mut self) -> Probe {
        match self.number() as u8 {
            0 => self.capsule().into(),
            1 => self.bounds().into(),
            _ => {
                let Pose { translation, rotation } = self.pose();
                OrientedBox::new(translation, self.vector(), rotation).into()
            }
        }
    }

    #[inline]
    pub fn put(&mut self, number: impl Into<f64>) -> &mut Self {
        self.slot().store(number.into().to_bits(), Ordering::Relaxed);
        self
    }

    #[inline]
    pub fn put_vector(&mut self, vector: impl Into<DVec3>) -> &mut Self {
        let DVec3 { x, y, z } = vector.into();
        self.put(x).put(y).put(z)
    }

    pub fn put_id(&mut self, id: Option<ColliderId>) -> &mut Self {
        self.put(id.map_or(f64::NAN, id_to_number))
    }

    pub fn put_pose(&mut self, pose: Pose) -> &mut Self {
        let [x, y, z, w] = pose.rotation.to_array();
        self.put_vector(pose.translation).put(x).put(y).put(z).put(w)
    }

    pub fn put_bounds(&mut self, bounds: Aabb) -> &mut Self {
        self.put_vector(bounds.min).put_vector(bounds.max)
    }

    pub fn put_target(&mut self, target: &Target) -> &mut Self {
        self.put_id(Some(target.collider))
            .put(target.triangle.map_or(-1.0, f64::from))
            .put(target.tag)
    }

    pub fn put_hit(&mut self, hit: &Hit<Target>) -> &mut Self {
        self.put_vector(hit.point).put_vector(hit.normal).put_vector(hit.face_normal);
        self.put_target(&hit.target).put(hit.distance).put(hit.depth).put(hit.side == Side::Back)
    }
}

/// Puts a vector that may be absent at the start of the record, and says whether there is one.
pub fn answer(vector: Option<impl Into<DVec3>>) -> bool {
    vector.map(|vector| _ = Wire::default().put_vector(vector)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_that_fits_comes_back_as_it_went() {
        for count in [0, 1, u32::MAX.into(), EXACT - 2] {
            for id in [count, FIRST_AUTOMATIC_ID + count].map(ColliderId) {
                assert!(fits_in_a_number(id));
                assert_eq!(number_to_id(id_to_number(id)), id);
            }
        }
        assert!(
            !fits_in_a_number(ColliderId(EXACT + 1)) && !fits_in_a_number(ColliderId(u64::MAX))
        );
    }
}
