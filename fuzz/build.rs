//! The puzzles' targets take their decisions from whole bytes, so the values that their code
//! compares tell libFuzzer nothing. Tracing those took two thirds of the time. Where the linker
//! can, the calls go to `fuzz_targets/untraced.rs` instead. Coverage still guides the fuzzer.

const TARGETS: [&str; 3] = ["lock", "coins", "clocks"];
const HOOKS: &str = "cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch";

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return;
    }
    for target in TARGETS {
        for hook in HOOKS.split(' ').map(|name| format!("__sanitizer_cov_trace_{name}")) {
            let redirect = format!("--wrap={hook},--defsym=__wrap_{hook}=__sanitizer_ignore");
            println!("cargo::rustc-link-arg-bin={target}=-Wl,{redirect}");
        }
    }
}
