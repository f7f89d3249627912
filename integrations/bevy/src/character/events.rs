//! What happened to characters. Each is sent both as a message and to observers.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::CollisionScene;
use crate::controller::Event;

/// Something happened to a character. Observe it on that character, or read it as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    #[event_target]
    pub character: Entity,
    /// What happened.
    pub kind: CharacterEventKind,
}

/// As the plain API's [`Event`](enum@Event), with entities for colliders. An entity that it names may have been despawned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CharacterEventKind {
    /// It jumped: from the ground, the air, a wall, a ladder or water.
    Jumped,
    /// It came down on ground.
    Landed {
        /// How fast it was falling, relative to that ground.
        speed: f32,
    },
    /// It went up or down a stair.
    Stepped {
        /// How far, and negative going down.
        rise: f32,
    },
    /// Its head hit something on the way up.
    HitCeiling,
    /// It is inside still geometry, with no free place near. Sent on every such tick.
    Stuck,
    /// It is squeezed by something that moves. Sent on every such tick.
    Crushed {
        /// The collider that moved.
        pusher: Entity,
    },
    /// It began to touch this volume.
    Entered(Entity),
    /// It stopped touching this volume, or one of the two is gone.
    Exited(Entity),
    /// It shoves this other character. Sent on every such tick.
    Shoved(Entity),
    /// This other character shoves it. Sent on every such tick.
    ShovedBy(Entity),
    /// It is climbing onto a ledge. Sent on every such tick.
    Mantling {
        /// How far it pulls itself up in this one.
        rise: f32,
    },
}

/// A character began to touch a volume. Observe it on that volume, or read it as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entered {
    /// The trigger, ladder, water or interior.
    #[event_target]
    pub volume: Entity,
    /// Who came in.
    pub character: Entity,
}

/// A character stopped touching a volume, or one of the two is gone. Observe it on that volume, or read it as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exited {
    /// The trigger, ladder, water or interior.
    #[event_target]
    pub volume: Entity,
    /// Who left.
    pub character: Entity,
}

impl CharacterEventKind {
    fn of(event: Event, scene: &CollisionScene) -> Option<Self> {
        Some(match event {
            Event::Jumped => Self::Jumped,
            Event::Landed { speed } => Self::Landed { speed },
            Event::Stepped { rise } => Self::Stepped { rise },
            Event::HitCeiling => Self::HitCeiling,
            Event::Stuck => Self::Stuck,
            Event::Crushed { pusher } => Self::Crushed { pusher: scene.entity(pusher)? },
            Event::Entered(volume) => Self::Entered(scene.entity(volume)?),
            Event::Exited(volume) => Self::Exited(scene.entity(volume)?),
            Event::Shoved(other) => Self::Shoved(scene.entity(other)?),
            Event::ShovedBy(other) => Self::ShovedBy(scene.entity(other)?),
            Event::Mantling { rise } => Self::Mantling { rise },
            _ => return None,
        })
    }
}

#[derive(SystemParam)]
pub struct Events<'w, 's> {
    all: MessageWriter<'w, CharacterEvent>,
    entries: MessageWriter<'w, Entered>,
    exits: MessageWriter<'w, Exited>,
    commands: Commands<'w, 's>,
}

impl Events<'_, '_> {
    pub fn send(&mut self, character: Entity, event: Event, scene: &CollisionScene) {
        let Some(kind) = CharacterEventKind::of(event, scene) else { return };
        self.all.write(CharacterEvent { character, kind });
        self.commands.trigger(CharacterEvent { character, kind });
        match kind {
            CharacterEventKind::Entered(volume) => {
                self.entries.write(Entered { volume, character });
                self.commands.trigger(Entered { volume, character });
            }
            CharacterEventKind::Exited(volume) => {
                self.exits.write(Exited { volume, character });
                self.commands.trigger(Exited { volume, character });
            }
            _ => {}
        }
    }
}
