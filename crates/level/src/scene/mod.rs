//! From a level to colliders.

mod colliders;
mod volume;

use std::collections::BTreeMap;
use std::error::Error;

use octostep_spatial::{
    Collider, ColliderId, Layers, Octree, OctreeOptions, Repeat, Scene, Track, VolumeKind,
};

pub use colliders::LevelColliders;

use crate::{Class, Kind, Level, Node, Pose, Property, Triangle, Warning};

type AnyError = Box<dyn Error + Send + Sync>;

/// A node that can't be a collider. The scene is then as it was.
#[derive(Debug, thiserror::Error)]
#[error("the collider of {node:?}: {cause}")]
#[non_exhaustive]
pub struct BuildSceneError {
    /// The node's name; for merged nodes, the first one's.
    pub node: String,
    /// The error of `octostep-spatial` that says why.
    pub cause: Box<dyn Error + Send + Sync>,
}

/// What makes nodes share a collider.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Static {
        layer: u8,
    },
    /// This node, and the children that move with it.
    Node(usize),
}

impl Level {
    /// A scene of this level, as its designer marked it.
    ///
    /// # Errors
    /// If a node is out of range, or its triangles or keyframes aren't valid.
    pub fn to_scene(&self) -> Result<(Scene, LevelColliders), BuildSceneError> {
        let mut scene = Scene::new();
        let colliders = self.add_to(&mut scene, &OctreeOptions::default(), |_, class| class)?;
        Ok((scene, colliders))
    }

    /// Adds this level to `scene`. `classify` is given each node with its marked class, and decides.
    ///
    /// Static nodes on one layer share a collider, because one tree is faster than many. Each
    /// dynamic node has its own, which follows its keyframes. Triangles with no area are dropped.
    ///
    /// # Errors
    /// As [`Self::to_scene`].
    pub fn add_to(
        &self,
        scene: &mut Scene,
        options: &OctreeOptions,
        mut classify: impl FnMut(&Node, Class) -> Class,
    ) -> Result<LevelColliders, BuildSceneError> {
        let classes: Vec<_> = self
            .nodes
            .iter()
            .zip(self.classes())
            .map(|(node, class)| classify(node, class))
            .collect();
        let mut builder =
            Builder { level: self, options, made: LevelColliders::default(), dropped: 0 };
        builder.made.of_nodes = vec![None; self.nodes.len()];
        for nodes in self.groups(&classes).into_values() {
            if let Err(cause) = builder.add(scene, &nodes, classes[nodes[0]]) {
                builder.made.ids().for_each(|id| _ = scene.remove(id));
                return Err(BuildSceneError { node: self.nodes[nodes[0]].name.clone(), cause });
            }
        }
        if builder.dropped > 0 {
            builder.made.warnings.push(Warning::Degenerate { count: builder.dropped });
        }
        Ok(builder.made)
    }

    fn groups(&self, classes: &[Class]) -> BTreeMap<Group, Vec<usize>> {
        let (mut groups, mut of_nodes) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let mut is_parent = vec![false; self.nodes.len()];
        let parent_of = |index: usize| self.nodes[index].parent.filter(|&parent| parent < index);
        (0..self.nodes.len()).filter_map(parent_of).for_each(|parent| is_parent[parent] = true);
        for (index, (node, class)) in self.nodes.iter().zip(classes).enumerate() {
            let moves_with = |&parent: &usize| {
                (classes[parent].kind, classes[parent].layer) == (class.kind, class.layer)
                    && node.keyframes.is_empty()
                    && self.nodes[parent].keyframes.is_empty()
            };
            let group = match class.kind {
                Kind::Static if !node.triangles.is_empty() => {
                    Some(Group::Static { layer: class.layer })
                }
                Kind::Dynamic => parent_of(index)
                    .filter(moves_with)
                    .map_or(Some(Group::Node(index)), |it| of_nodes[it]),
                // An empty parent only passes its mark on.
                Kind::Trigger | Kind::Ladder | Kind::Water
                    if !(node.triangles.is_empty() && is_parent[index]) =>
                {
                    Some(Group::Node(index))
                }
                _ => None,
            };
            of_nodes.push(group);
            group.into_iter().for_each(|group| groups.entry(group).or_default().push(index));
        }
        groups
    }
}

struct Builder<'a> {
    level: &'a Level,
    options: &'a OctreeOptions,
    made: LevelColliders,
    dropped: usize,
}

impl Builder<'_> {
    fn add(&mut self, scene: &mut Scene, nodes: &[usize], class: Class) -> Result<(), AnyError> {
        let first = &self.level.nodes[nodes[0]];
        let pose = if class.kind == Kind::Static { Pose::IDENTITY } else { first.pose };
        let (mut triangles, mut tags, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for &node in nodes {
            starts.push((triangles.len() as u32, node));
            for (triangle, tag) in self.level.nodes[node].tagged_triangles() {
                if triangle.area() == 0.0 {
                    self.dropped += 1;
                } else {
                    triangles.push(to_local(triangle, &pose));
                    tags.push(tag);
                }
            }
        }
        let mut volume = |kind| {
            let region = volume::region(first, class.kind, &triangles, &mut self.made.warnings);
            region.map(|region| {
                Collider::volume(kind, region).with_tag(tags.first().copied().unwrap_or(0))
            })
        };
        let collider = match class.kind {
            Kind::Trigger => volume(VolumeKind::Trigger)?,
            Kind::Ladder => volume(VolumeKind::Ladder)?,
            Kind::Water => volume(VolumeKind::Water)?,
            _ if triangles.is_empty() => return Ok(()),
            _ => Collider::mesh(Octree::with_options(&triangles, &tags, self.options)?),
        };
        let layers = Layers(1_u32.checked_shl(class.layer.into()).ok_or("its layer is over 31")?);
        let id = scene.insert(collider.with_layers(layers), pose)?;
        nodes.iter().for_each(|&node| self.made.of_nodes[node] = Some(id));
        self.made.nodes.insert(id, starts);
        if class.kind == Kind::Static { Ok(()) } else { animate(scene, id, first) }
    }
}

fn to_local(triangle: Triangle, pose: &Pose) -> Triangle {
    if *pose == Pose::IDENTITY {
        triangle
    } else {
        triangle.corners().map(|it| pose.inverse_transform_point(it)).into()
    }
}

fn animate(scene: &mut Scene, id: ColliderId, node: &Node) -> Result<(), AnyError> {
    if node.keyframes.is_empty() {
        return Ok(());
    }
    let repeat = match node.properties.get("repeat") {
        Some(Property::Text(word)) if word.eq_ignore_ascii_case("once") => Repeat::Once,
        Some(Property::Text(word)) if word.eq_ignore_ascii_case("pingpong") => Repeat::PingPong,
        _ => Repeat::Loop,
    };
    let track = Track::new(node.keyframes.iter().copied())?.with_repeat(repeat);
    scene.teleport(id, track.pose_at(scene.time()))?;
    Ok(scene.set_track(id, track)?)
}
