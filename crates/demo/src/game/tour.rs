//! A scripted player gets through every station of the course.

use glam::{Vec3, vec3};
use octostep_controller::{Button, Event, Gait, Input, Mantle, OneWay, Settings, Status, View};
use octostep_spatial::Pose;
use testbed::course::FIELD;
use testbed::kit::on_circle;

use super::{Action, Ball, Command, Crate, Game, Npc};
use crate::stage::Stage;

/// Works in the coordinates of the station that it is at.
struct Tourist {
    game: Game,
    station: Pose,
    gait: Gait,
    /// The rest of the next tick's input.
    jump: Button,
    one_way: OneWay,
}

impl Tourist {
    fn feet(&self) -> Vec3 {
        self.station.inverse_transform_point(self.game.player().state.position())
    }

    fn tick(&mut self, direction: Vec3, actions: Vec<Action>) {
        let direction = self.station.transform_vector(direction);
        let wish = if actions.is_empty() { direction } else { Vec3::ZERO };
        let command = Command {
            input: Input::toward(wish)
                .with_gait(self.gait)
                .with_jump(self.jump)
                .with_one_way(self.one_way),
            view: View::along(direction, Vec3::Y),
            actions,
        };
        self.game.tick(&command).unwrap();
        (self.jump, self.one_way) = (Button::Held, OneWay::Land);
    }

    #[track_caller]
    fn until(&mut self, way: impl Fn(Vec3) -> Vec3, mut is_done: impl FnMut(&Self) -> bool) {
        for _ in 0..60 * 30 {
            self.tick(way(self.feet()), Vec::new());
            if is_done(self) {
                return;
            }
        }
        panic!("still at {}", self.feet());
    }

    /// Walks to each x and z in turn, and returns the height that it ends at.
    #[track_caller]
    fn go(&mut self, stops: &[[f32; 2]]) -> f32 {
        for &[x, z] in stops {
            let way = |feet: Vec3| (vec3(x, 0.0, z) - feet).with_y(0.0);
            self.until(
                |feet| way(feet) * 3.0,
                |tourist| {
                    way(tourist.feet()).length() < 0.15
                        && tourist.game.player().state.status() == Status::Grounded
                },
            );
        }
        self.feet().y
    }

    fn hold(&mut self, direction: Vec3, seconds: f32) -> Vec3 {
        (0..(seconds * 60.0) as u32).for_each(|_| self.tick(direction, Vec::new()));
        self.feet()
    }

    fn wait_until(&mut self, is_done: impl FnMut(&Self) -> bool) {
        self.until(|_| Vec3::ZERO, is_done);
    }

    fn crate_near(&self, place: Vec3) -> Vec3 {
        let mut crates = self.game.world.query::<&Crate>();
        let places = crates.iter().map(|a_crate| {
            self.station.inverse_transform_point(a_crate.pose(&self.game.scene).translation)
        });
        places.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place))).unwrap()
    }

    fn visit(&mut self, name: &str, stage: &Stage) {
        let height_of = |tourist: &Self, name| {
            let id = stage.colliders.of_node(stage.level.find(name).unwrap()).unwrap();
            tourist.game.scene.get(id).unwrap().pose().translation.y
        };
        match name {
            "Stairs" => assert!([-3.5, 0.0, 3.5].into_iter().all(|x| {
                self.go(&[[x, -2.0], [x, -12.0]]) > 2.1 && self.go(&[[x, -2.0]]) < 0.01
            })),
            "Ramps" => {
                assert!(self.go(&[[0.0, -12.0]]) > 2.5);
                assert!(self.go(&[[0.0, -3.0], [2.4, -3.0]]) < 0.01);
                assert!(self.hold(Vec3::NEG_Z, 3.0).y < 0.01);
            }
            "Spiral" => {
                let around = (0..29_u8)
                    .map(|stair| on_circle(1.8, (60.0 + 20.0 * f32::from(stair)).to_radians()));
                let mut stops: Vec<_> = around.map(|place| [place.x, place.y - 8.0]).collect();
                assert!(self.go(&stops) > 4.8);
                stops.reverse();
                assert!(self.go(&stops) < 0.01);
            }
            "Lift" => {
                self.go(&[[0.0, -5.0]]);
                self.wait_until(|tourist| height_of(tourist, "lift") > 1.0);
                self.wait_until(|tourist| height_of(tourist, "lift") == 0.0);
                self.go(&[[0.0, -7.5]]);
                self.wait_until(|tourist| tourist.feet().y > 4.0);
                assert!(self.crate_near(self.feet()).y > 4.3);
                assert!(self.go(&[[0.0, -11.0]]) > 4.0);
                self.go(&[[5.0, -11.0], [5.0, -3.0]]);
            }
            "Train" => {
                let speed = |tourist: &Self| {
                    let id = stage.colliders.of_node(stage.level.find("carriage").unwrap());
                    tourist.game.scene.velocity_at(id.unwrap(), Vec3::ZERO).unwrap().length()
                };
                self.wait_until(|tourist| speed(tourist) > 1.0);
                self.wait_until(|tourist| speed(tourist) == 0.0);
                self.go(&[[0.0, -9.0]]);
                self.wait_until(|tourist| speed(tourist) > 15.0);
                let jump = Input::default().with_jump(Button::Pressed);
                self.game.tick(&Command { input: jump, ..Command::default() }).unwrap();
                self.wait_until(|tourist| speed(tourist) == 0.0);
                assert!(self.feet().distance(vec3(0.0, 0.255, -9.0)) < 0.2, "{}", self.feet());
            }
            "Ship" => {
                self.go(&[[0.0, -4.5], [0.0, -9.0]]);
                let ship = stage.colliders.of_node(stage.level.find("ship").unwrap()).unwrap();
                for _ in 0..150 {
                    let mast = self
                        .game
                        .scene
                        .get(ship)
                        .unwrap()
                        .pose()
                        .transform_point(vec3(0.0, 3.5, -1.7));
                    let way = self.station.inverse_transform_point(mast) - self.feet();
                    self.tick(way.with_y(0.0), Vec::new());
                }
                assert!(self.hold(Vec3::ZERO, 4.0).y > 3.8, "{}", self.feet());
                self.until(|_| Vec3::Z, |tourist| tourist.feet().z > -4.0);
            }
            "Corners" => assert!(
                self.hold(Vec3::NEG_Z, 3.0) == self.hold(Vec3::NEG_Z, 1.0) && self.feet().z < -12.0
            ),
            "Turntable" => {
                self.go(&[[0.0, -7.5]]);
                assert!(self.hold(Vec3::ZERO, 4.0).z < -10.0);
            }
            "Launcher" => {
                self.until(
                    |_| Vec3::NEG_Z,
                    |tourist| tourist.game.player().state.body.velocity.length() > 200.0,
                );
                assert!((self.hold(Vec3::ZERO, 1.0).z + 13.695).abs() < 0.01);
                self.go(&[[3.0, -3.0]]);
            }
            "Conveyor" => {
                self.go(&[[-1.5, -2.0]]);
                self.hold(Vec3::NEG_Z, 0.6);
                assert!(self.hold(Vec3::ZERO, 4.0).z < -13.5);
                self.go(&[[-4.0, -14.5], [-4.0, -2.0]]);
            }
            "Tunnel" => {
                assert!(self.hold(Vec3::NEG_Z, 2.0).z > -5.0);
                self.gait = Gait::Crouch;
                self.go(&[[0.0, -13.0], [0.0, -3.0]]);
                self.gait = Gait::Run;
            }
            "Doors" => {
                for x in [-2.5, 2.6] {
                    self.go(&[[x, -6.0]]);
                    assert!(self.hold(Vec3::NEG_Z, 1.0).z > -8.0);
                    self.tick(Vec3::NEG_Z, vec![Action::Use]);
                    self.go(&[[x, -12.0], [x, -6.0]]);
                }
            }
            "Terrain" => self.until(
                |_| Vec3::NEG_Z,
                |tourist| {
                    assert_eq!(tourist.game.player().state.status(), Status::Grounded);
                    tourist.feet().z < -15.0
                },
            ),
            "Crusher" => {
                self.go(&[[0.0, -6.5]]);
                self.wait_until(|tourist| height_of(tourist, "crusher") < -1.0);
                self.wait_until(|tourist| height_of(tourist, "crusher") == 0.0);
                self.go(&[[0.0, -12.0], [0.0, -9.0]]);
                self.wait_until(|tourist| {
                    matches!(
                        tourist.game.player().mover.report().events[..],
                        [Event::Crushed { .. }]
                    )
                });
                return assert_eq!(self.game.player().state.body.position, self.game.start.feet);
            }
            "Ladder" => assert!(self.go(&[[0.0, -10.0]]) > 4.0 && self.go(&[[0.0, -3.0]]) < 0.01),
            "Crates" => {
                self.hold(Vec3::NEG_Z, 6.0);
                assert!(
                    self.crate_near(self.feet()).distance(vec3(0.0, 0.4, -10.6)) < 0.05,
                    "{}",
                    self.crate_near(self.feet())
                );
                self.tick(vec3(0.0, -1.0, -0.7), vec![Action::Use]);
                self.hold(Vec3::Y * 0.01 + Vec3::X * 0.01, 1.0);
                assert!(self.crate_near(self.feet() + Vec3::Y * 3.0).y > 2.0);
                self.tick(Vec3::X, vec![Action::Use]);
            }
            "Pool" => {
                self.until(
                    |_| Vec3::NEG_Z,
                    |tourist| tourist.game.player().state.status() == Status::Swimming,
                );
                assert!(self.go(&[[0.0, -16.5]]) > 0.0);
            }
            "Jump pad" => {
                self.until(
                    |_| Vec3::NEG_Z,
                    |tourist| {
                        tourist.feet().y > 5.5
                            && tourist.game.player().state.status() == Status::Grounded
                    },
                );
                self.go(&[[5.0, -12.0], [5.0, -2.0]]);
            }
            "Mantle" => {
                for (x, height) in [(-5.0, 0.8), (-2.5, 1.6), (0.0, 2.5), (2.5, 1.3), (5.0, 1.2)] {
                    self.go(&[[x, -5.0], [x, -6.6]]);
                    self.jump = Button::Pressed;
                    self.until(
                        |_| Vec3::NEG_Z,
                        |it| it.game.player().state.status() == Status::Mantling,
                    );
                    assert!(self.go(&[[x, -8.0]]) > height && self.go(&[[x, -5.0]]) < 0.01);
                }
            }
            "Ice" => {
                for (x, run, coast) in [(-3.0, 4.9, 2.0), (3.0, 1.9, 0.0)] {
                    self.go(&[[x, -1.0]]);
                    let from = self.hold(Vec3::NEG_Z, 1.0);
                    let stop = self.hold(Vec3::NEG_Z, 1.0);
                    assert!((run..run + 0.2).contains(&(from.z - stop.z)));
                    assert!(
                        (coast..coast + 0.2).contains(&(stop.z - self.hold(Vec3::ZERO, 2.0).z))
                    );
                }
            }
            "One-way" => {
                assert!(self.go(&[[0.0, -9.0]]) < 0.01);
                for height in [0.9, 1.8, 2.7, 3.6] {
                    self.jump = Button::Pressed;
                    assert!((self.hold(Vec3::ZERO, 0.7).y - height).abs() < 0.01);
                }
                for height in [2.7, 1.8, 0.9, 0.0] {
                    self.one_way = OneWay::DropThrough;
                    assert!((self.hold(Vec3::ZERO, 0.7).y - height).abs() < 0.01);
                }
            }
            "Wind" => {
                self.go(&[[-4.0, -6.0]]);
                assert!(self.hold(Vec3::NEG_Z, 1.5).x > -3.0);
                self.go(&[[1.0, -12.0], [1.0, -6.0], [3.5, -6.0]]);
                assert!(self.go(&[[3.5, -12.0]]) > 4.0);
                self.go(&[[6.0, -12.0], [6.0, -3.0]]);
            }
            "Crowd" => {
                self.tick(Vec3::NEG_Z, vec![Action::SetCrowd(2000), Action::Throw]);
                self.go(&[[0.0, -20.0]]);
                (0..20_u8).for_each(|shot| {
                    self.tick(vec3(f32::from(shot) / 10.0, 0.0, -1.0), vec![Action::Shoot]);
                });
                assert!(self.game.world.query::<&Npc>().iter().any(|npc| npc.hit_at.is_some()));
                for ball in self.game.world.query::<&Ball>().iter() {
                    // The crowd may kick it over the field's edge, but never through the ground.
                    let place = self.station.inverse_transform_point(ball.flight.position);
                    let is_off = place.x.abs() > FIELD || place.z < -2.0 * FIELD;
                    assert!(place.y > 0.1 || is_off, "{place}");
                }
                return assert_eq!(self.game.crowd_size(), 2000);
            }
            _ => panic!("no script for {name}"),
        }
        self.go(&[[0.0, -2.0], [0.0, 0.0]]);
    }
}

#[test]
fn a_scripted_player_gets_through_every_station() {
    let stage = Stage::load(None, &Default::default()).unwrap();
    let mut settings = Settings::default();
    settings.motor.mantle = Some(Mantle::default());
    let start = crate::spawn::choose(&stage, &settings.body, None).unwrap();
    let game = Game::new(&stage, settings, start, 60.0).unwrap();
    let mut tourist = Tourist {
        game,
        station: Pose::IDENTITY,
        gait: Gait::Run,
        jump: Button::Released,
        one_way: OneWay::Land,
    };
    for name in testbed::course::station_names() {
        println!("{name}");
        let station = stage.level.nodes[stage.level.find(name).unwrap()].pose;
        let Vec3 { x, z, .. } = station.translation;
        tourist.station = Pose::IDENTITY;
        tourist.go(&[[0.0, tourist.feet().z], [0.0, z], [x, z]]);
        tourist.station = station;
        tourist.hold(Vec3::ZERO, 0.3);
        tourist.visit(name, &stage);
    }
}
