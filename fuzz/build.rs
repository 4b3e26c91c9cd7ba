//! The puzzles' targets take their decisions from whole bytes, so the values that their code
//! compares tell libFuzzer nothing. Tracing those took two thirds of the time. Where the linker
//! can, the calls go to `fuzz_targets/untraced.rs` instead. Coverage still guides the fuzzer.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return;
    }
    for target in ["lock", "coins", "clocks"] {
        for hook in [
            "cmp1",
            "cmp2",
            "cmp4",
            "cmp8",
            "const_cmp1",
            "const_cmp2",
            "const_cmp4",
            "const_cmp8",
            "switch",
        ] {
            println!("cargo::rustc-link-arg-bin={target}=-Wl,--wrap=__sanitizer_cov_trace_{hook}");
        }
    }
}
