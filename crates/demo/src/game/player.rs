//! What the player's commands do.

use glam::Vec3;
use octostep_controller::{Event, Input, Mode, Mover, Settings, State, View};
use octostep_spatial::{ColliderId, Hit, Placed, Ray, Target};

use super::{Action, Command, Game, Npc};

/// Metres within which a door or a crate can be used.
const ARM: f32 = 3.0;
const MOST_MARKS: usize = 200;
/// Metres a second that a shot gives an NPC, along the shot and upward.
const KNOCKBACK: f32 = 6.0;

/// Where a shot hit, in its collider's own space.
pub struct Mark {
    pub collider: ColliderId,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Game {
    pub(super) fn obey(&mut self, command: &Command) -> anyhow::Result<()> {
        let wind = self.fixtures.wind_on(&self.player().state.body);
        *self.world.get::<&mut Input>(self.player)? = command.input.with_acceleration(wind);
        for action in &command.actions {
            match action {
                Action::Shoot => self.shoot(command.view),
                Action::Throw => self.throw_ball(self.sight(command.view)),
                Action::Use => self.use_what_is_ahead(command.view)?,
                Action::ToggleNoclip => {
                    self.world.get::<&mut State>(self.player)?.motor.noclip ^= true;
                }
                Action::ToggleFlying => {
                    let mut state = self.world.get::<&mut State>(self.player)?;
                    if state.motor.mode == Mode::Flying {
                        state.stop_flying()
                    } else {
                        state.start_flying()
                    }
                }
                Action::Respawn => {
                    self.world.get::<&mut State>(self.player)?.teleport(self.start.home());
                }
                Action::SetCrowd(size) => self.resize_crowd(*size),
                Action::Configure(settings) => {
                    *self.world.get::<&mut Settings>(self.player)? = (**settings).clone();
                }
            }
        }
        Ok(())
    }

    pub(super) fn sight(&self, view: View) -> Ray {
        Ray::new(self.player().eye.position(1.0), view.forward(Vec3::Y))
    }

    fn first_in(&self, sight: Ray) -> Option<Hit<Target>> {
        let player = self.player();
        self.scene.cast_ray(sight, &player.state.body.filter(&player.settings.body))
    }

    fn shoot(&mut self, view: View) {
        let sight = self.sight(view);
        let Some(hit) = self.first_in(sight) else { return };
        let collider = hit.target.collider;
        self.machines.operate(collider, self.scene.time());
        let entity = self.links.entity(collider);
        if let Some((npc, state)) = entity
            .and_then(|entity| self.world.query_one_mut::<(&mut Npc, &mut State)>(entity).ok())
        {
            npc.hit_at = Some(self.scene.time());
            return state.add_impulse((sight.direction.with_y(0.0) + Vec3::Y) * KNOCKBACK);
        }
        let Some(pose) = self.scene.get(collider).map(Placed::pose) else {
            return;
        };
        let point = pose.inverse_transform_point(hit.point);
        self.marks.push(Mark {
            collider,
            point,
            normal: pose.inverse_transform_point(hit.point + hit.normal) - point,
        });
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
    }

    fn use_what_is_ahead(&mut self, view: View) -> anyhow::Result<()> {
        if self.held.take().is_none()
            && let Some(hit) = self.first_in(self.sight(view).with_max_distance(ARM))
        {
            self.held = self.crate_of(hit.target.collider);
            self.fixtures.toggle_door(hit.target.collider, &mut self.scene)?;
            self.machines.operate(hit.target.collider, self.scene.time());
        }
        Ok(())
    }

    pub(super) fn touch_machines(&mut self) -> anyhow::Result<()> {
        let (settings, state) = self.world.query_one_mut::<(&Settings, &mut State)>(self.player)?;
        self.turned_to = self.machines.touch(&settings.body, state, &self.scene);
        Ok(())
    }

    /// Sends back whoever fell out or was crushed.
    pub(super) fn respawn_the_lost(&mut self) {
        for (state, mover, npc) in self.world.query_mut::<(&mut State, &Mover, Option<&Npc>)>() {
            let is_crushed =
                mover.report().events.iter().any(|event| matches!(event, Event::Crushed { .. }));
            if is_crushed || state.position().y < self.lowest && !state.motor.noclip {
                state.teleport(npc.map_or(self.start.home(), |npc| npc.home.as_dvec3()));
            }
        }
    }
}
