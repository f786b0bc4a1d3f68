//! The processor's vector instructions, chosen at run time so that one binary runs anywhere.

use pulp::{Arch, Simd, WithSimd};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Isa {
    name: &'static str,
    arch: Arch,
}

impl Isa {
    const SCALAR: Self = Self { name: "scalar", arch: Arch::Scalar };

    /// Every one that this processor has, the best first. The last is plain scalar code.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = [
            pulp::x86::V4::try_new().map(|simd| Self { name: "avx512", arch: Arch::V4(simd) }),
            pulp::x86::V3::try_new().map(|simd| Self { name: "avx2", arch: Arch::V3(simd) }),
        ];
        #[cfg(target_arch = "aarch64")]
        let vector =
            [pulp::aarch64::Neon::try_new().map(|simd| Self { name: "neon", arch: Arch::Neon(simd) })];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let vector = [None];
        vector.into_iter().flatten().chain([Self::SCALAR])
    }

    /// The best one that this processor has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::SCALAR)
    }

    /// This one, or the best with at most 4 doubles in a vector if this one has more.
    pub fn narrowed(self) -> Self {
        if self.lanes() > 4 { Self::available().find(|isa| isa.lanes() <= 4).unwrap_or(self) } else { self }
    }

    /// Its name, such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// How many doubles one of its vectors holds.
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl WithSimd for Lanes {
            type Output = usize;
            fn with_simd<S: Simd>(self, _: S) -> usize {
                S::F64_LANES
            }
        }
        self.run(Lanes)
    }

    /// Runs `work`, compiled for this instruction set. Only what is inlined into it gains.
    #[inline]
    pub fn run<W: WithSimd>(self, work: W) -> W::Output {
        self.arch.dispatch(work)
    }
}

/// The name of the instruction set that the solvers use here.
pub fn name() -> &'static str {
    Isa::best().name()
}
