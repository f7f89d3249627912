pub mod boxes;
pub mod colliders;
pub mod loading;
pub mod queries;
pub mod scaling;
pub mod trees;
