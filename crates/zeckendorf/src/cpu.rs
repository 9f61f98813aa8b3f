//! Runs a hot loop with the processor's newer instructions, where it has them.

/// Calls `kernel`, which must be inlined whole to gain anything. The result is the same either way.
#[inline(always)]
pub(crate) fn accelerated<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    {
        use std::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }

        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            #[expect(unsafe_code)]
            // SAFETY: `with_avx2` is safe code, and each feature that it enables was just detected.
            return unsafe { with_avx2(kernel) };
        }
    }
    kernel()
}
