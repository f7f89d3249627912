//! What the tests share.

pub mod build;
pub mod data;
pub mod rig;
pub mod saves;
pub mod soak;
pub mod throng;
pub mod voyage;

/// The manual's code, compiled and run.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme: "README.md",
        colliders: "docs/colliders.md",
        controller: "docs/controller.md",
        levels: "docs/levels.md",
        migrating: "docs/migrating.md",
        moves: "docs/moves.md",
        moving_worlds: "docs/moving-worlds.md",
        saving: "docs/saving.md",
    }
}
