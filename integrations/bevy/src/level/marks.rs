//! Gives each node of a level its marks. The level crate reads them, from nodes that stand for the entities.

use bevy_asset::{AssetId, Assets};
use bevy_camera::visibility::Visibility;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{DMat3, Vec3};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_platform::collections::HashMap;
use bevy_transform::components::Transform;
use octostep_level::{Aabb, Class, Form, Level, Node, Triangle};

use super::{ColliderHierarchy, Marks, Nodes};
use crate::Character;
use crate::fault::Faults;
use crate::motion::{Hierarchy, Placement};
use crate::sync::Stale;

#[derive(SystemParam)]
pub struct Reader<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    nodes: Nodes<'w, 's>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    commands: Commands<'w, 's>,
}

/// Some entities as a level.
#[derive(Default)]
struct Outline {
    level: Level,
    /// By node.
    entities: Vec<Entity>,
    placements: Vec<Placement>,
}

/// On a mesh that its marks have hidden, so that no other is shown when they change.
#[derive(Component)]
struct HiddenByMarks;

/// The box around each mesh that has been looked at.
type Bounds = HashMap<AssetId<Mesh>, Aabb>;

pub fn read_marks(mut stale: ResMut<Stale>, mut reader: Reader, mut faults: Faults) {
    let node_of =
        |entity| reader.hierarchy.parent(entity).filter(|_| reader.nodes.is_primitive(entity));
    let tops =
        Vec::from_iter(stale.marks.drain(..).map(|entity| node_of(entity).unwrap_or(entity)));
    let (mut unread, mut bounds) =
        (EntityHashSet::from_iter(tops.iter().copied()), Bounds::default());
    let all = unread.clone();
    for top in tops.into_iter().filter(|&top| unread.remove(&top)) {
        match reader.hierarchy.lineage(top) {
            Ok(lineage) if lineage.iter().any(|ancestor| all.contains(ancestor)) => {}
            Ok(lineage) => reader.read(top, &lineage, &mut bounds, &mut stale),
            Err(cause) => faults.note(top, Err(cause)),
        }
    }
}

impl Reader<'_, '_> {
    /// Reads `top` and all under it. Its ancestors only pass their marks on, so a late child costs no more than itself.
    fn read(&mut self, top: Entity, lineage: &[Entity], bounds: &mut Bounds, stale: &mut Stale) {
        let mut outline = Outline::default();
        let above = lineage
            .iter()
            .fold(None, |parent, &entity| self.add(&mut outline, entity, parent, bounds));
        let (first, mut outsiders) = (outline.entities.len(), Vec::new());
        self.hierarchy.descend(top, above, |entity, parent| {
            let is_primitive = parent.is_some() && self.nodes.is_primitive(entity);
            let node =
                if is_primitive { None } else { self.add(&mut outline, entity, parent, bounds) };
            outsiders.extend(node.is_none().then_some(entity));
            Some(node)
        });
        for entity in
            outsiders.into_iter().filter(|&entity| self.nodes.get::<Marks>(entity).is_some())
        {
            self.commands.entity(entity).try_remove::<Marks>();
            show(entity, Class::default(), &self.nodes, &mut self.commands);
        }
        // An ancestor's warnings were given when it was read.
        if first == 0
            || lineage.last().is_some_and(|&it| self.nodes.get::<ColliderHierarchy>(it).is_some())
        {
            outline.level.check_marks().iter().for_each(|warning| log::warn!("{warning}"));
        }
        let nodes = outline.entities.iter().zip(&outline.level.nodes).zip(outline.level.classes());
        for ((&entity, node), mut class) in nodes.skip(first) {
            // In a file, a childless empty is a box whether its volume's mark is its own or inherited.
            if class.kind.is_volume()
                && node.triangles.is_empty()
                && self.hierarchy.children(entity).is_empty()
            {
                class.form = Form::Box;
            }
            if self.nodes.get::<Marks>(entity) != Some(&Marks(class)) {
                self.commands.entity(entity).try_insert(Marks(class));
            } else if self.nodes.primitives(entity).next().is_some() {
                stale.colliders.insert(entity);
            }
            show(entity, class, &self.nodes, &mut self.commands);
        }
    }

    /// Adds an entity's node and returns its index, unless it is in no level.
    fn add(
        &self,
        outline: &mut Outline,
        entity: Entity,
        parent: Option<usize>,
        bounds: &mut Bounds,
    ) -> Option<usize> {
        let local = self.nodes.get::<Transform>(entity)?;
        let is_in_a_level =
            parent.is_some() || self.nodes.get::<ColliderHierarchy>(entity).is_some();
        if !is_in_a_level || self.nodes.get::<Character>(entity).is_some() {
            return None;
        }
        let placement =
            parent.map_or(Placement::IDENTITY, |parent| outline.placements[parent]).then(local);
        let DMat3 { x_axis, y_axis, z_axis } = placement.stretch.0;
        let mut node = Node::new(self.nodes.name(entity));
        (node.parent, node.pose, node.properties) =
            (parent, placement.pose, self.nodes.properties(entity));
        node.scale = Vec3::from([x_axis, y_axis, z_axis].map(|axis| axis.length() as f32));
        for part in std::iter::once(entity).chain(self.nodes.primitives(entity)) {
            let Some(mesh) = self.nodes.get::<Mesh3d>(part) else { continue };
            let Aabb { min, max } =
                *bounds.entry(mesh.id()).or_insert_with(|| self.bounds_of(mesh));
            // The marks ask only whether a node has triangles, and roughly where.
            let stand_in = [min, max, min.with_y(max.y)].map(|corner| placement.to_world(corner));
            node.triangles.push(Triangle::from(stand_in));
        }
        outline.level.nodes.push(node);
        outline.entities.push(entity);
        outline.placements.push(placement);
        Some(outline.entities.len() - 1)
    }

    /// A mesh that can't be read yet counts as a point.
    fn bounds_of(&self, mesh: &Mesh3d) -> Aabb {
        let mesh = self.assets.as_ref().and_then(|assets| assets.get(mesh));
        let positions =
            mesh.and_then(|mesh| mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3());
        let positions = positions.filter(|all| !all.is_empty()).unwrap_or(&[[0.0; 3]]);
        Aabb::from_points(positions.iter().copied().map(Vec3::from))
    }
}

/// Hides a proxy's or a trigger's own meshes. Hiding a glTF node itself would hide its children too.
fn show(node: Entity, class: Class, nodes: &Nodes, commands: &mut Commands) {
    let is_hidden = class.visibility == octostep_level::Visibility::Hidden;
    for part in std::iter::once(node).chain(nodes.primitives(node)) {
        match (is_hidden, nodes.get::<HiddenByMarks>(part)) {
            (true, None) if nodes.get::<Mesh3d>(part).is_some() => {
                commands.entity(part).try_insert((Visibility::Hidden, HiddenByMarks));
            }
            (false, Some(_)) => {
                commands
                    .entity(part)
                    .try_insert(Visibility::Inherited)
                    .try_remove::<HiddenByMarks>();
            }
            _ => {}
        }
    }
}
