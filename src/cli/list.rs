//! `gridcheck list`

use anyhow::Result;
use serde_json::json;

use super::Status;
use super::terminal::print;
use crate::puzzles::PUZZLES;
use crate::puzzles::kit::{Puzzle, Spec};
use crate::with_puzzle;

pub fn run(json: bool) -> Result<Status> {
    let entries: Vec<String> =
        PUZZLES.iter().map(|spec| with_puzzle!(spec, P => entry::<P>(json))).collect();
    print(&entries.join(if json { "" } else { "\n" }))?;
    Ok(Status::Agreement)
}

fn entry<P: Puzzle>(json: bool) -> String {
    let Spec { name, problem, title, limits, .. } = P::SPEC;
    let solvers: Vec<&str> = P::solvers().map(|solver| solver.name).collect();
    let families: Vec<&str> = P::FAMILIES.iter().map(|family| family.name).collect();
    if json {
        let faults: Vec<&str> = P::FAULTS.iter().map(|fault| fault.name).collect();
        return format!(
            "{}\n",
            json!({ "puzzle": name, "solvers": solvers, "faults": faults, "families": families })
        );
    }
    let faults: String = P::FAULTS
        .iter()
        .map(|fault| format!("    {:<26}{}\n", fault.name, fault.description))
        .collect();
    let (solvers, families) = (solvers.join(", "), families.join(", "));
    format!(
        "{name}: problem {problem}, {title}\n  legal     {limits}\n  solvers   {solvers}\n  families  {families}\n  faults\n{faults}"
    )
}
