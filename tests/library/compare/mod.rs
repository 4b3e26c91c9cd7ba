//! `compare`, through the public API alone.

mod blame;
mod challenges;
mod distribution;
mod minima;
mod real_work;
mod realistic;
mod saving;
mod ways_to_run;
