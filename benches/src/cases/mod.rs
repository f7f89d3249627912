pub mod boxes;
pub mod queries;
pub mod scaling;
pub mod trees;
