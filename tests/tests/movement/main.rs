//! Kinds of fault that users have met in other engines, and the rest of the move set.

mod bad_input;
mod crowds;
mod determinism;
mod jumps;
mod ledges;
mod limits;
mod moves;
mod overlaps;
mod platforms;
mod range;
mod saves;
mod slopes;
mod stairs;
mod systems;
mod volumes;
mod walks;
mod walls;
