//! Newer instructions, chosen at run time, so that one binary is fast on every machine.

/// Runs `work` compiled for population counts, bit scans and 256-bit vectors if the processor has them.
///
/// Only what is inlined into `work` gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::is_modern() {
        // SAFETY: `is_modern` has found every feature that `run` is compiled for.
        return unsafe { x86::run(work) };
    }
    plain(work)
}

/// Out of line, so that the caller does not pay for this version's stack frame as well.
#[inline(never)]
fn plain<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;
    use std::sync::LazyLock;

    #[inline(always)]
    pub(super) fn is_modern() -> bool {
        static MODERN: LazyLock<bool> =
            LazyLock::new(|| has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"));
        *MODERN
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
