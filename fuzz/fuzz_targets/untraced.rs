//! Hooks that ignore a comparison. `build.rs` says why.

macro_rules! ignore {
    ($($hook:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $hook() {}
    )*};
}

ignore! {
    __wrap___sanitizer_cov_trace_cmp1 __wrap___sanitizer_cov_trace_const_cmp1
    __wrap___sanitizer_cov_trace_cmp2 __wrap___sanitizer_cov_trace_const_cmp2
    __wrap___sanitizer_cov_trace_cmp4 __wrap___sanitizer_cov_trace_const_cmp4
    __wrap___sanitizer_cov_trace_cmp8 __wrap___sanitizer_cov_trace_const_cmp8
    __wrap___sanitizer_cov_trace_switch
}
