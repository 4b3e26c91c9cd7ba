//! `compare`, through the public API alone.

mod blame;
mod challenges;
mod distribution;
mod minima;
mod saving;
mod ways_to_run;
