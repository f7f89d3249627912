//! The built-in course: signposted stations, and a field for a crowd behind them.
//!
//! It is an ordinary [`Level`](octostep_level::Level). What the demo adds is marked by node names and
//! custom properties.

mod avenue;
mod moves;
mod moving;
mod park;
mod site;
mod stations;
mod still;
mod vehicles;

pub use avenue::avenue;
pub use park::{course, station_names};
pub use stations::FIELD;
