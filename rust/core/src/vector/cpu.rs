//! The vector instruction sets that this machine can run.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use crate::vector::lanes::LANES;

/// An instruction set that is known to be present. Results never depend on it.
#[derive(Debug, Clone, Copy)]
pub struct Cpu {
    name: &'static str,
    pub(crate) level: Level,
}

impl Cpu {
    /// The fastest one.
    pub fn best() -> Self {
        Self::all()[0]
    }

    /// All of them, fastest first.
    pub fn all() -> Vec<Self> {
        let top = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", top.as_avx512().map(Level::Avx512)),
            ("avx2", top.as_avx2().map(Level::Avx2)),
            ("sse4.2", top.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", Some(Level::baseline())),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "plain" }, Some(top))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// Its usual short name, such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The byte lanes of one vector.
    pub(crate) fn width(self) -> usize {
        fn lanes<S: Simd>(_: S) -> usize {
            S::u8s::LEN
        }
        dispatch!(self.level, simd => lanes(simd))
    }

    /// Whether it can shuffle bytes by a vector of places.
    pub(crate) fn has_shuffle(self) -> bool {
        !matches!(self.name, "sse2" | "plain")
    }

    /// The vectors that make up one row of 64 lanes.
    pub(crate) fn slowdown(self) -> f64 {
        (LANES / self.width()) as f64
    }
}
