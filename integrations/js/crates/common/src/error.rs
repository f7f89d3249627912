//! The libraries' errors, as the package's own.

use std::fmt::Display;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../error.js")]
extern "C" {
    pub type OctostepError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> OctostepError;
}

pub type Result<T = ()> = std::result::Result<T, OctostepError>;

/// What a function that runs in every tick returns. For a `Result`, the glue would allocate an array.
pub type Failure = Option<OctostepError>;

/// The `code` of an error.
#[derive(Clone, Copy)]
pub enum Code {
    Geometry,
    Scene,
    Setting,
    Step,
    Data,
    Limit,
}

impl Code {
    #[cold]
    pub fn because(self, cause: &dyn Display) -> OctostepError {
        let code = match self {
            Self::Geometry => "invalid-geometry",
            Self::Scene => "refused-change",
            Self::Setting => "invalid-setting",
            Self::Step => "refused-step",
            Self::Data => "invalid-data",
            Self::Limit => "over-limit",
        };
        OctostepError::new(code, &cause.to_string())
    }
}

pub trait Coded<T> {
    fn coded(self, code: Code) -> Result<T>;
}

impl<T, E: Display> Coded<T> for std::result::Result<T, E> {
    #[inline]
    fn coded(self, code: Code) -> Result<T> {
        self.map_err(|cause| code.because(&cause))
    }
}
