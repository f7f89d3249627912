//! From a level to colliders.

mod colliders;
mod error;
mod groups;
mod volume;

use octostep_spatial::{
    Collider, ColliderId, Layers, Octree, OctreeOptions, Repeat, Scene, SceneError, Track,
    VolumeKind,
};

pub use colliders::LevelColliders;
pub use error::{BuildSceneError, ColliderCause};

use crate::{Class, Kind, Level, Node, Pose, Property, Triangle, Warning};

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
        for nodes in groups::groups(self, &classes) {
            if let Err(cause) = builder.add(scene, &nodes, classes[nodes[0]]) {
                for id in builder.made.ids() {
                    scene.remove(id).ok();
                }
                return Err(BuildSceneError { node: self.nodes[nodes[0]].name.clone(), cause });
            }
        }
        if builder.dropped > 0 {
            builder.made.warnings.push(Warning::Degenerate { count: builder.dropped });
        }
        Ok(builder.made)
    }
}

struct Builder<'a> {
    level: &'a Level,
    options: &'a OctreeOptions,
    made: LevelColliders,
    dropped: usize,
}

impl Builder<'_> {
    fn add(
        &mut self,
        scene: &mut Scene,
        nodes: &[usize],
        class: Class,
    ) -> Result<(), ColliderCause> {
        let first = &self.level.nodes[nodes[0]];
        let pose = if class.kind == Kind::Static { Pose::IDENTITY } else { first.pose };
        let mut triangles = Vec::new();
        let mut tags = Vec::new();
        let mut starts = Vec::new();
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
        let layers =
            Layers(1_u32.checked_shl(class.layer.into()).ok_or(ColliderCause::Layer(class.layer))?);
        let id = scene.insert(collider.with_layers(layers), pose)?;
        for &node in nodes {
            self.made.of_nodes[node] = Some(id);
        }
        self.made.nodes.insert(id, starts);
        if class.kind == Kind::Static { Ok(()) } else { animate(scene, id, first) }
    }
}

fn to_local(triangle: Triangle, pose: &Pose) -> Triangle {
    if *pose == Pose::IDENTITY {
        triangle
    } else {
        triangle.corners().map(|corner| pose.inverse_transform_point(corner)).into()
    }
}

fn animate(scene: &mut Scene, id: ColliderId, node: &Node) -> Result<(), ColliderCause> {
    if node.keyframes.is_empty() {
        return Ok(());
    }
    let repeat = match node.properties.get("repeat") {
        Some(Property::Text(word)) if word.eq_ignore_ascii_case("once") => Repeat::Once,
        Some(Property::Text(word)) if word.eq_ignore_ascii_case("pingpong") => Repeat::PingPong,
        _ => Repeat::Loop,
    };
    let track =
        Track::new(node.keyframes.iter().copied()).map_err(SceneError::from)?.with_repeat(repeat);
    Ok(scene.set_track(id, track)?)
}
