//! A hook that ignores a comparison. `build.rs` says why.

/// LLVM adds no coverage counter to a function whose name begins like this.
#[unsafe(no_mangle)]
extern "C" fn __sanitizer_ignore() {}
