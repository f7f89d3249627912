//! Puts a walk's moves to the independent check.

use std::f32::consts::TAU;

use glam::{DVec3, vec3};
use octostep_controller::{Button, Event, Gait, Input, Mover, State, Status};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{ColliderId, Role};

use super::{Bot, Crouching, Walk};
use crate::check::{Checker, Fault, Move};
use crate::kit::on_circle;

/// Ticks without moving after which a bot is asked whether it can.
const IDLE_TICKS: u32 = 20;
/// Metres that a bot must be able to move.
const FREE: f64 = 0.01;

impl Walk {
    /// What is wrong with the bot's last move. `checker` has the triangles that never move.
    pub fn fault(&self, bot: &Bot, checker: &Checker) -> Option<Fault> {
        let body = &bot.state.body;
        let report = bot.mover.report();
        let is_checked = |id: ColliderId| {
            let placed = self.scene.get(id);
            placed.is_some_and(|placed| {
                placed.collider().role() == Role::Solid && placed.pose() == Default::default()
            })
        };
        let is_grounded = body.ground().is_some_and(|ground| is_checked(ground.target.collider));
        let is_plain = bot.ground_before.is_some_and(is_checked)
            && report.contacts.iter().all(|contact| is_checked(contact.target.collider))
            && self.options.settings.motor.acceleration == f32::INFINITY
            && !report.events.iter().any(|event| matches!(event, Event::Jumped | Event::Exited(_)));
        let wish = bot.input.wish.vector();
        let settings = &self.options.settings.body;
        let is_undisturbed = !self.is_near_a_mover(bot);
        let fault = checker.fault(&Move {
            path: &report.path,
            up: DVec3::Y,
            radius: settings.radius.into(),
            height: settings.height_in(body.stance).into(),
            max_slope: settings.max_slope.into(),
            step_height: settings.step_height.into(),
            is_grounded,
            wish: (is_grounded && is_plain && is_undisturbed)
                .then(|| (wish * self.dt()).as_dvec3()),
        });
        fault.or_else(|| self.has_become_trapped(bot).then_some(Fault::Trapped))
    }

    /// Asked once, when a bot has been still for a while.
    pub fn has_become_trapped(&self, bot: &Bot) -> bool {
        bot.idle_ticks == IDLE_TICKS && !self.is_near_a_mover(bot) && self.is_trapped(&bot.state)
    }

    fn is_near_a_mover(&self, bot: &Bot) -> bool {
        // A fast pusher may have thrown it well clear, so the start of its path counts too.
        let start = bot.mover.report().path.first();
        let moved = start.map_or(0.0, |start| start.distance(bot.state.body.position)) as f32;
        let reach = bot
            .state
            .body
            .capsule(&self.options.settings.body)
            .bounds()
            .expanded(0.1 + moved + 2.0 * self.options.speed * self.dt());
        let mut is_near = false;
        self.scene.for_each_dynamic(reach, |_| is_near = true);
        _ = self.scene.try_for_each_character(reach, |placed| {
            is_near |= Some(placed.id()) != bot.state.body.collider;
            std::ops::ControlFlow::Continue(())
        });
        is_near
    }

    /// Whether half a second in each of 16 directions, and a jump, all leave it where it is.
    pub fn is_trapped(&self, state: &State) -> bool {
        let toward = |index: u8| on_circle(5.0, TAU * f32::from(index) / 16.0);
        let moves = (0..16).map(toward).map(|way| Input::at_velocity(vec3(way.x, 0.0, way.y)));
        // Whoever crawled in and stood up may crawl out again.
        let gait =
            if self.options.crouching == Crouching::Never { Gait::Run } else { Gait::Crouch };
        let mut mover = Mover::new();
        let mut is_in_vain = |input: Input| {
            let mut tried = state.clone();
            (0..30).all(|_| {
                let stepped = mover.step(
                    &self.options.settings,
                    &mut tried,
                    &input.with_gait(gait),
                    &self.scene,
                    1.0 / 60.0,
                );
                stepped.is_err() || tried.body.position.distance(state.body.position) < FREE
            })
        };
        state.status() != Status::Spawned
            && moves.chain([Input::default().with_jump(Button::Pressed)]).all(&mut is_in_vain)
    }
}
