//! `compare`, through the public API alone.

mod blame;
mod challenges;
mod differences;
mod distribution;
mod everyday;
mod harness;
mod minima;
mod real_work;
mod realistic;
mod released;
mod saving;
mod shapes;
mod steps;
mod ways_to_run;
