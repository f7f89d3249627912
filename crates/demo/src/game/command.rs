//! What a recording holds for each tick.

use octostep_controller::{Input, Settings, View};
use serde::{Deserialize, Serialize};

/// All that the player does in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub input: Input,
    pub view: View,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Shoot,
    Throw,
    Use,
    ToggleNoclip,
    ToggleFlying,
    Respawn,
    SetCrowd(usize),
    Configure(Box<Settings>),
}
