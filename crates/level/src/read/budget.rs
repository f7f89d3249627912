use std::cell::Cell;

use super::context::Result;
use crate::Cause;

/// What is left of one limit.
pub struct Budget {
    what: &'static str,
    limit: u64,
    left: Cell<u64>,
}

impl Budget {
    pub fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, left: Cell::new(limit) }
    }

    /// Fails if `amount` is more than is left. Call it before allocating that much.
    pub fn spend(&self, amount: u64) -> Result<()> {
        let over = Cause::OverLimit { what: self.what, limit: self.limit };
        self.left.set(self.left.get().checked_sub(amount).ok_or(over)?);
        Ok(())
    }

    #[cfg(feature = "draco")]
    pub fn left(&self) -> u64 {
        self.left.get()
    }
}
