//! Places entities and their brushes in a level.

use std::collections::BTreeMap;

use quake_map::{Entity, Surface};

use super::brush::{self, Plane, Polygon};
use super::contents::{self, Contents};
use super::entity::{self, Omitted};
use super::parse::Lines;
use crate::glam::{DMat3, DVec3, Vec3};
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::read::tags::Tags;
use crate::{
    Cause, Kind, Level, LoadOptions, Material, Node, Pose, Property, Triangle, Visibility, Warning,
};

/// Units from a player's feet up to its origin.
const ORIGIN_HEIGHT: f64 = 24.0;
/// Units around a solid ladder within which it can be climbed.
const LADDER_REACH: f64 = 2.0;

pub struct Nodes<'a> {
    options: &'a LoadOptions,
    to_world: DMat3,
    level: Level,
    /// Brushes that play another part than their entity does. They follow all the entities.
    children: Vec<Node>,
    tags: Tags,
    omitted: Omitted,
    triangles: Budget,
    nodes: Budget,
}

impl<'a> Nodes<'a> {
    pub fn new(options: &'a LoadOptions) -> Self {
        Self {
            options,
            to_world: options.file_to_world(),
            level: Level::default(),
            children: Vec::new(),
            tags: Tags::default(),
            omitted: Omitted::default(),
            triangles: Budget::new("triangles", options.limits.triangles),
            nodes: Budget::new("nodes", options.limits.nodes),
        }
    }

    pub fn add(&mut self, entity: &Entity, lines: &Lines) -> Result<()> {
        let mut node = entity::node_of(entity, &mut self.omitted);
        let mut parts = BTreeMap::new();
        for (index, brush) in entity.brushes.iter().enumerate() {
            let line = lines.brushes.get(index).copied().unwrap_or(lines.entity);
            self.add_brush(brush, line, &mut node, &mut parts)
                .within(format_args!("line {line}"))?;
        }
        if let Some(pivot) = parts.remove(&Contents::Origin) {
            // As a compiler does, so that a game finds the pivot in one place.
            let DVec3 { x, y, z } = self.to_world.inverse() * pivot.bounds().center().as_dvec3();
            node.properties.insert("origin".into(), Property::Text(format!("{x} {y} {z}")));
        }
        let bounds = parts.values().fold(node.bounds(), |all, part| all.union(part.bounds()));
        let origin = self.key(&node, "origin", lines, Property::as_vector);
        let origin = origin.map(|origin| (self.to_world * origin.as_dvec3()).as_vec3());
        node.pose =
            Pose::at(origin.or(bounds.is_valid().then(|| bounds.center())).unwrap_or_default());
        if entity.brushes.is_empty() {
            self.face_its_angle(&mut node, lines);
        }
        let place = format_args!("line {}", lines.entity);
        if !node.pose.is_valid() {
            return Err(Cause::NotFinite).within(place);
        }
        self.nodes.spend(1 + parts.len() as u64).within(place)?;
        let parent = Some(self.level.nodes.len());
        self.children.extend(parts.into_values().map(|part| Node {
            parent,
            pose: node.pose,
            ..part
        }));
        self.level.nodes.push(node);
        Ok(())
    }

    pub fn finish(mut self) -> Level {
        self.level.nodes.append(&mut self.children);
        self.level.materials = self.tags.into_materials(|name| Material {
            visibility: contents::visibility_of(&name),
            name,
            ..Material::default()
        });
        self.level
    }

    fn face_its_angle(&mut self, node: &mut Node, lines: &Lines) {
        let yaw_of = |angles: &Property| Some(f64::from(angles.as_vector()?.y));
        // Quake reads the first number, and real maps have more after it.
        let first_of = |angle: &Property| {
            Property::Text(angle.as_text()?.split_whitespace().next()?.into()).as_number()
        };
        let yaw = self.key(node, "angles", lines, yaw_of);
        let yaw = self.key(node, "angle", lines, first_of).or(yaw).unwrap_or(0.0);
        // At an angle of zero an entity faces +X, and a node faces its own -Z.
        node.pose = node.pose.turned(Vec3::Y, (yaw % 360.0 - 90.0).to_radians() as f32);
        if node.kind == Some(Kind::Spawn) {
            node.pose.translation.y -= (ORIGIN_HEIGHT * self.options.scale) as f32;
        }
    }

    /// The value of a key, with a warning if it is there and `read` makes nothing of it.
    fn key<T>(
        &mut self,
        node: &Node,
        key: &str,
        lines: &Lines,
        read: fn(&Property) -> Option<T>,
    ) -> Option<T> {
        let value = read(node.property(key).filter(|value| value.as_text() != Some(""))?);
        if value.is_none() {
            self.level.warnings.push(Warning::BadKey { line: lines.entity, key: key.into() });
        }
        value
    }

    fn add_brush(
        &mut self,
        brush: &[Surface],
        line: usize,
        entity: &mut Node,
        parts: &mut BTreeMap<Contents, Node>,
    ) -> Result<()> {
        let (planes, tags) = self.sides_of(brush)?;
        let faces = match brush::faces(&planes) {
            Ok(faces) => faces,
            Err(fault) => {
                self.level.warnings.push(Warning::BadBrush { line, fault });
                return Ok(());
            }
        };
        let kind = entity.kind.unwrap_or_default();
        let contents = Contents::of(brush);
        let node = match part_for(contents, kind) {
            Some(part) => parts.entry(contents).or_insert(part),
            None => entity,
        };
        self.add_faces(node, &faces, &tags)?;
        if let Some(part) =
            part_for(Contents::Ladder, kind).filter(|_| contents::is_a_ladder(brush))
        {
            let around = Vec::from_iter(planes.iter().map(|plane| plane.moved_out(LADDER_REACH)));
            let faces = brush::faces(&around).unwrap_or(faces);
            self.add_faces(parts.entry(Contents::Ladder).or_insert(part), &faces, &tags)?;
        }
        Ok(())
    }

    /// A side whose points are in a line is left out, as compilers do. If it was needed, the brush is open.
    fn sides_of(&mut self, brush: &[Surface]) -> Result<(Vec<Plane>, Vec<u16>)> {
        Budget::new("sides of a brush", self.options.limits.sides).spend(brush.len() as u64)?;
        let mut sides = (Vec::new(), Vec::new());
        for side in brush {
            if !side.half_space.iter().all(|&point| DVec3::from(point).as_vec3().is_finite()) {
                return Err(Cause::NotFinite.into());
            }
            let tag = self.tags.tag_of(&side.texture.to_string_lossy())?;
            sides.extend(Plane::through(side.half_space).map(|plane| (plane, tag)));
        }
        Ok(sides)
    }

    fn add_faces(&self, node: &mut Node, faces: &[Polygon], tags: &[u16]) -> Result<()> {
        let start = node.triangles.len();
        for (face, &tag) in faces.iter().zip(tags) {
            let corners =
                Vec::from_iter(face.iter().map(|&corner| (self.to_world * corner).as_vec3()));
            if !corners.iter().all(|corner| corner.is_finite()) {
                return Err(Cause::NotFinite.into());
            }
            let fan = (2..corners.len())
                .map(|last| Triangle::new(corners[0], corners[last - 1], corners[last]));
            node.triangles.extend(fan.filter(|triangle| triangle.area() > 0.0));
            node.tags.resize(node.triangles.len(), tag);
        }
        node.brushes.push(start..node.triangles.len());
        self.triangles.spend((node.triangles.len() - start) as u64)
    }
}

/// An empty child for brushes with these contents, or `None` if they are as their entity is.
fn part_for(contents: Contents, entity: Kind) -> Option<Node> {
    use Visibility::{Hidden, Shown};
    let is_solid = matches!(entity, Kind::Static | Kind::Dynamic);
    let (name, kind, visibility) = match contents {
        Contents::Origin => ("origin", Kind::Decoration, Hidden),
        _ if !is_solid => return None,
        Contents::Solid => return None,
        // A door with a liquid's texture is a door.
        Contents::Liquid if entity == Kind::Dynamic => return None,
        Contents::Liquid => ("liquid", Kind::Water, Shown),
        Contents::Clip => ("clip", entity, Hidden),
        Contents::Trigger => ("trigger", Kind::Trigger, Hidden),
        Contents::Mist => ("mist", Kind::Decoration, Shown),
        Contents::Ladder => ("ladder", Kind::Ladder, Hidden),
        Contents::Nothing => ("hint", Kind::Decoration, Hidden),
    };
    Some(Node { kind: Some(kind), visibility, ..Node::new(name) })
}
