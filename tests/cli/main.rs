//! Tests of the `gridcheck` command. They are one program, so that they link once.

mod catalogue;
#[cfg(unix)]
mod check;
mod commands;
mod docs;
mod input;
mod release;
mod support;
