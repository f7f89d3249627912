/// Which rows of a case to run. A row is a peer of `walk`, `game` or `dense`, a size of `crowd`, or a
/// scene of `cliffs`.
#[derive(clap::Args)]
pub struct Selection {
    /// Run only the rows whose names contain this: peers of a walk, crowds or cliffs. May be repeated.
    #[arg(long, value_name = "TEXT")]
    row: Vec<String>,
    /// Leave out the rows whose names contain this. May be repeated.
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
}

impl Selection {
    pub fn has(&self, row: &str) -> bool {
        let matches = |texts: &[String]| texts.iter().any(|text| row.contains(text));
        (self.row.is_empty() || matches(&self.row)) && !matches(&self.skip)
    }
}
