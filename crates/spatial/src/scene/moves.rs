//! Moving colliders: by hand, on tracks, and with their parents.

use super::hierarchy::Attachment;
use super::placed::Placement;
use super::track::are_apart;
use super::{Clock, PlacedInternals};
use crate::glam::Vec3;
use crate::{ColliderId, Placed, Pose, Role, Scene, SceneError, Track};

/// How a collider gets to a new pose.
#[derive(Clone, Copy)]
pub(super) enum Travel {
    /// Through all that is between, in the course of a tick.
    Move,
    Teleport,
}

/// Moves. One that fails leaves the scene as it was. They fail if an id isn't in the scene, or if a
/// pose isn't finite or takes anything beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
impl Scene {
    /// Moves a collider during this tick, with all that is [attached](Self::attach) to it. It
    /// carries its riders and pushes what is in its way.
    ///
    /// Call it after [`Self::begin_tick`] and before the characters step, or after [`Self::end_tick`].
    /// If the collider has a track, that takes it back in the next tick. The pose is in the world,
    /// even if the collider has a parent.
    pub fn move_to(&mut self, id: ColliderId, pose: impl Into<Pose>) -> Result<(), SceneError> {
        self.set_pose(id, pose.into(), Travel::Move)
    }

    /// Puts a collider somewhere else, with all that is attached to it, without carrying or pushing anyone.
    pub fn teleport(&mut self, id: ColliderId, pose: impl Into<Pose>) -> Result<(), SceneError> {
        self.set_pose(id, pose.into(), Travel::Teleport)
    }

    /// Fixes a solid or a volume to `parent`, at `offset` in the parent's coordinates. It is put
    /// there without pushing anyone, and from then on it moves with the parent.
    ///
    /// ```
    /// use octostep_spatial::{Aabb, Collider, Pose, Scene, VolumeKind, glam::{Vec3, vec3}};
    ///
    /// let mut scene = Scene::new();
    /// let room = Aabb::from_center(Vec3::ZERO, Vec3::ONE);
    /// let hull = scene.insert(Collider::solid(room), Pose::IDENTITY)?;
    /// let ladder = scene.insert(Collider::volume(VolumeKind::Ladder, room), Pose::IDENTITY)?;
    /// scene.attach(ladder, hull, Vec3::Y * 2.0)?;
    ///
    /// scene.begin_tick(0.5)?;
    /// scene.move_to(hull, Vec3::X * 3.0)?;
    /// assert_eq!(scene.get(ladder).unwrap().pose().translation, vec3(3.0, 2.0, 0.0));
    /// assert_eq!(scene.velocity_at(ladder, Vec3::ZERO), Some(Vec3::X * 6.0));
    /// # Ok::<(), octostep_spatial::SceneError>(())
    /// ```
    ///
    /// # Errors
    /// Also if either is a character, or if parents would form a loop or be over 32 deep.
    pub fn attach(
        &mut self,
        child: ColliderId,
        parent: ColliderId,
        offset: impl Into<Pose>,
    ) -> Result<(), SceneError> {
        let is_character = |id| self.placed(id).map(|it| it.collider.role() == Role::Character);
        if is_character(child)? | is_character(parent)? || !self.hierarchy.can_attach(child, parent)
        {
            return Err(SceneError::CannotAttach { child, parent });
        }
        let (offset, above) = (offset.into(), self.placed(parent)?.placement);
        // It takes on the move that its parent has made in this tick. Otherwise it would stand still
        // for a tick, and be in the way of the parent's riders.
        let (moved_at, teleported_at) = (above.moved_at, Some(self.tick()));
        self.place_family(child, &|placement, from_root| Placement {
            pose: from_root(above.pose.compose(&offset)),
            previous: from_root(above.previous.compose(&offset)),
            moved_at: moved_at.or(placement.moved_at),
            teleported_at,
            ..placement
        })?;
        self.hierarchy.set(child, Some(Attachment { parent, offset }));
        Ok(())
    }

    /// Leaves a collider where it is, with no parent. Removing its parent does the same.
    pub fn detach(&mut self, child: ColliderId) -> Result<(), SceneError> {
        self.placed(child)?;
        self.hierarchy.set(child, None);
        Ok(())
    }

    /// What a collider is attached to.
    #[must_use]
    pub fn parent(&self, child: ColliderId) -> Option<ColliderId> {
        self.hierarchy.get(child).map(|attachment| attachment.parent)
    }

    /// As [`Self::move_to`], but with a pose in the parent's coordinates, such as a door's on a
    /// ship. For a collider with no parent those are the world's.
    pub fn move_within_parent(
        &mut self,
        id: ColliderId,
        offset: impl Into<Pose>,
    ) -> Result<(), SceneError> {
        self.set_offset(id, offset.into(), Travel::Move)
    }

    /// How fast a collider moves in this tick at a `point` in the world, with its turning and its
    /// conveyor belt. Add it to what is thrown from a vehicle. A move since [`Self::end_tick`] counts too.
    ///
    /// `None` if the id isn't in the scene, or the point isn't finite.
    #[must_use]
    pub fn velocity_at(&self, id: ColliderId, point: Vec3) -> Option<Vec3> {
        let placed = self.get(id).filter(|_| point.is_finite())?;
        let moving = placed.velocity_at(point.as_dvec3(), self.tick_of(placed), self.dt().into());
        Some((moving + placed.belt_velocity()).as_vec3())
    }

    /// The tick that a collider's pose belongs to. That is the next one if it has been moved since this one ended.
    pub(crate) fn tick_of(&self, placed: &Placed) -> u64 {
        let next = self.tick().wrapping_add(1);
        if placed.moved_at() == Some(next) { next } else { self.tick() }
    }

    /// Has a collider follow `track` from the next tick on, or with `None` leaves it where it is.
    ///
    /// A track's poses are in the coordinates of the collider's parent, or else the world's. Its
    /// times are on the [scene's clock](Self::time): to play one from now, use
    /// [`Track::starting_at`]. If it has the collider elsewhere now, that is a teleport.
    pub fn set_track(
        &mut self,
        id: ColliderId,
        track: impl Into<Option<Track>>,
    ) -> Result<(), SceneError> {
        let placed = self.placed(id)?;
        let Some(track) = track.into() else {
            self.tracks.remove(&id);
            return Ok(());
        };
        track.check_for(&placed.collider)?;
        self.jump_onto(id, &track)?;
        self.tracks.insert(id, track);
        Ok(())
    }

    /// Teleports a collider to where `track` has it now, if it isn't there.
    pub(super) fn jump_onto(&mut self, id: ColliderId, track: &Track) -> Result<(), SceneError> {
        let offset = self.hierarchy.get(id).map_or(self.placed(id)?.pose(), |it| it.offset);
        let wanted = track.pose_at(self.time());
        if are_apart(&wanted, &offset) {
            self.set_offset(id, wanted, Travel::Teleport)?;
        }
        Ok(())
    }

    /// Starts a tick of `dt` seconds, and moves each collider that has a track.
    ///
    /// If a track would take an attached collider out of range, that one move is left out. The tick
    /// begins all the same, and the error says so.
    pub fn begin_tick(&mut self, dt: f32) -> Result<(), SceneError> {
        if !(0.0..f32::INFINITY).contains(&dt) {
            return Err(SceneError::InvalidTime);
        }
        let (before, now) = (self.time(), self.time() + f64::from(dt));
        self.clock = Clock { tick: self.tick().wrapping_add(1), time: now, dt, is_over: false };
        let (tracks, mut result) = (std::mem::take(&mut self.tracks), Ok(()));
        for (&id, track) in &tracks {
            let travel =
                if track.jumps_between(before, now) { Travel::Teleport } else { Travel::Move };
            result = result.and(self.set_offset(id, track.pose_at(now), travel));
        }
        self.tracks = tracks;
        result
    }

    /// Ends the tick, once the characters have stepped. A [`Self::move_to`] from now on counts for
    /// the next tick, so it carries and pushes them then.
    ///
    /// A loop that moves its colliders only between [`Self::begin_tick`] and the steps can leave it out.
    pub fn end_tick(&mut self) {
        self.clock.is_over = true;
    }

    fn set_pose(&mut self, id: ColliderId, pose: Pose, travel: Travel) -> Result<(), SceneError> {
        self.travel_to(id, pose, travel)?;
        if let Some(Attachment { parent, .. }) = self.hierarchy.get(id) {
            let offset = self.placed(parent)?.pose().relative(&pose);
            self.hierarchy.set(id, Some(Attachment { parent, offset }));
        }
        Ok(())
    }

    fn set_offset(
        &mut self,
        id: ColliderId,
        offset: Pose,
        travel: Travel,
    ) -> Result<(), SceneError> {
        let Some(Attachment { parent, .. }) = self.hierarchy.get(id) else {
            return self.travel_to(id, offset, travel);
        };
        self.travel_to(id, self.placed(parent)?.pose().compose(&offset), travel)?;
        self.hierarchy.set(id, Some(Attachment { parent, offset }));
        Ok(())
    }

    fn travel_to(&mut self, id: ColliderId, pose: Pose, travel: Travel) -> Result<(), SceneError> {
        let (now, tick) = (self.tick(), self.tick().wrapping_add(self.clock.is_over.into()));
        self.place_family(id, &|old, from_root| {
            let pose = from_root(pose);
            match travel {
                // Standing still mustn't count as a move, or a late step couldn't tell the two apart.
                Travel::Move if old.pose == pose && old.moved_at.is_some() => old,
                Travel::Move => {
                    Placement { pose, previous: old.pose_before(tick), moved_at: Some(tick), ..old }
                }
                Travel::Teleport => {
                    Placement { pose, previous: pose, teleported_at: Some(now), ..old }
                }
            }
        })
    }

    /// Changes the placement of `root` and of all that is attached to it, or else of none.
    fn place_family(&mut self, root: ColliderId, change: &Change) -> Result<(), SceneError> {
        if self.hierarchy.is_empty() {
            return self.place(root, change(self.placed(root)?.placement, &|pose| pose));
        }
        let mut family = std::mem::take(&mut self.family);
        family.clear();
        let planned = self.plan_family(root, &|pose| pose, change, &mut family);
        let placed =
            planned.and_then(|()| family.iter().try_for_each(|&(id, to)| self.place(id, to)));
        self.family = family;
        placed
    }

    fn plan_family(
        &self,
        id: ColliderId,
        from_root: &dyn Fn(Pose) -> Pose,
        change: &Change,
        family: &mut Vec<(ColliderId, Placement)>,
    ) -> Result<(), SceneError> {
        let placed = self.placed(id)?;
        let placement = change(placed.placement, from_root);
        placement.swept(&placed.collider.bounds())?;
        family.push((id, placement));
        self.hierarchy.children(id).try_for_each(|(child, offset)| {
            self.plan_family(child, &|root| from_root(root).compose(&offset), change, family)
        })
    }
}

/// Makes a new placement from an old one, and from a function that gives that collider's pose for a
/// pose of its family's root.
type Change<'a> = dyn Fn(Placement, &dyn Fn(Pose) -> Pose) -> Placement + 'a;
