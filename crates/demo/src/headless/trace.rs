use std::io::{self, BufWriter, Write};

use octostep_controller::State;

/// Feet as CSV, printed so that they read back to the same bits.
pub struct Trace<W: Write>(BufWriter<W>);

impl<W: Write> Trace<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut out = BufWriter::new(out);
        writeln!(out, "tick,bot,x,y,z,state")?;
        Ok(Self(out))
    }

    pub fn add(&mut self, tick: u64, bot: usize, state: &State) -> io::Result<()> {
        let [x, y, z] = state.body.position.to_array();
        writeln!(self.0, "{tick},{bot},{x},{y},{z},{}", state.status().name())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
