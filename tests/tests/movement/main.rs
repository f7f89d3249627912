//! Kinds of fault that users have met in other engines, and the rest of the move set.

mod bad_input;
mod crowds;
mod crushes;
mod determinism;
mod jumps;
mod ledges;
mod limits;
mod moves;
mod overlaps;
mod platforms;
mod range;
mod rollback;
mod saves;
mod shoves;
mod slopes;
mod stairs;
mod systems;
mod upright;
mod vehicles;
mod volumes;
mod walks;
mod walls;
