//! Tests of the library. They are one program, so that they link once.

mod agreement;
mod cases;
mod closures;
mod compare;
mod evidence;
mod faults;
#[cfg(feature = "format")]
mod formats;
mod generators;
mod imports;
mod known_answers;
#[cfg(feature = "regex")]
mod manual;
mod minimizer;
mod notation;
mod properties;
mod regressions;
mod release;
#[cfg(feature = "format")]
mod statements;
mod support;
mod sweeps;
