//! `gridcheck solve`

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::Status;
use super::arguments::{named_solver, puzzle_parser};
use super::conclude::save_svg;
use super::input::CaseFile;
use super::terminal::{paint, print, tell};
use crate::puzzles::kit::notation::Record;
use crate::puzzles::kit::{Puzzle, Spec};
use crate::report::Tone;
use crate::report::svg::{PagePart, to_svg};
use crate::with_puzzle;

const EXAMPLES: &str = "\
Examples:
  gridcheck solve case.json
  gridcheck solve 0330/3223/0320/0333 --solver reference
  gridcheck generate coins | gridcheck solve --json

A case may be JSON, `key = [[...]]` lines, a row of the judge's table, a call, or rows of digits.";

/// Solve cases, and draw each solution or the reason why there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of cases, the case itself, or - for standard input
    #[arg(default_value = "-")]
    case: PathBuf,
    /// The puzzle, if the case does not tell
    #[arg(long, value_parser = puzzle_parser())]
    puzzle: Option<&'static Spec>,
    /// Use this solver (`gridcheck list` names them) [default: the fastest]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Save a picture of the first case and its solution
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args, json: bool) -> Result<Status> {
    for (index, record) in CaseFile::open(&args.case)?.records(args.puzzle)?.enumerate() {
        let record = record?;
        if index == 1 && args.svg.is_some() {
            tell("note: the picture shows only the first case");
        }
        with_puzzle!(record.spec, P => solve::<P>(args, record, json, index == 0))?;
    }
    Ok(Status::Agreement)
}

fn solve<P: Puzzle>(args: &Args, record: Record, json: bool, is_first: bool) -> Result<()> {
    let solver = match &args.solver {
        Some(name) => named_solver(name)?,
        None => P::SOLVERS[0],
    };
    let line = record.line;
    let stated = record.answer;
    let case = record.into_case::<P>();
    let solution = (solver.solve)(&case).with_context(|| format!("line {line}"))?;
    let answer = P::answer(&solution);
    let heading = format!("{}: {answer}", P::SPEC.name);
    if json {
        let object = json!({ "puzzle": P::SPEC.name, "answer": answer.to_json(), "evidence": P::evidence(&solution) });
        print(&format!("{object}\n"))?;
    } else {
        let problem = case.draw().to_text(paint);
        let solved = case.draw_solution(&solution).to_text(paint);
        let gap = if is_first { "" } else { "\n" };
        print(&format!("{gap}{}\n\n{problem}\n{solved}", paint(Tone::Good, &heading)))?;
    }
    if let Some(stated) = stated.filter(|&stated| stated != answer) {
        tell(&format!(
            "note: the case on line {line} gives its answer as {stated}, but it is {answer}"
        ));
    }
    match &args.svg {
        Some(path) if is_first => {
            let (problem, solved) = (case.draw(), case.draw_solution(&solution));
            save_svg(
                path,
                &to_svg(&[
                    PagePart::Heading(heading),
                    PagePart::Picture(&problem),
                    PagePart::Picture(&solved),
                ]),
            )
        }
        _ => Ok(()),
    }
}
