use crate::Node;
use crate::property::simplified;

/// What a node does after its last keyframe. Designers choose with the property `repeat`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    /// It starts again, with a teleport if it ends elsewhere than it began.
    #[default]
    Loop,
    /// It runs backward, then forward again.
    PingPong,
    /// It stays there.
    Once,
}

impl Playback {
    pub(crate) const PROPERTY: &str = "repeat";

    /// What the node's own property asks for, if it has one that is understood.
    pub(crate) fn asked_by(node: &Node) -> Option<Self> {
        match simplified(node.property(Self::PROPERTY)?.as_text()?).as_str() {
            "loop" => Some(Self::Loop),
            "pingpong" => Some(Self::PingPong),
            "once" => Some(Self::Once),
            _ => None,
        }
    }
}
