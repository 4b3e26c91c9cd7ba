//! Time against size, as a small chart.

use std::collections::BTreeMap;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::report::{Section, duration, with_commas};

const MOST_ROWS: usize = 6;
/// The length of the bar of a case that takes the whole limit.
const FULL_BAR: f64 = 30.0;
const COLUMN: usize = 9;
/// A case that is this many times smaller than the failing one is slow only as a runtime warms up.
const FAR_SMALLER: usize = 256;
/// A row's size is at least this many times that of the row before.
const LEAST_STEP: f64 = 1.5;
/// Below this, a time is mostly the cost of starting a case.
const TELLING: f64 = 0.01;
/// A curve that meets the limit only at this many times the failing size is not the true one.
const MOST_OVERSHOOT: f64 = 2.0;

#[derive(Clone, Copy)]
struct Point {
    size: usize,
    time: Duration,
}

/// `times` are those of the cases that were answered, and `failing` is the size that was not.
pub(super) fn section(
    times: &BTreeMap<usize, Duration>,
    failing: usize,
    limit: Duration,
) -> Section {
    let points = records(times, failing);
    let near = points.iter().filter(|point| FAR_SMALLER * point.size >= failing).count();
    let points = &points[points.len().saturating_sub(near.clamp(2, MOST_ROWS))..];
    let row = |Point { size, time }, text: String| {
        let bar = "#".repeat((FULL_BAR * time.div_duration_f64(limit)).ceil() as usize);
        format!("{:>COLUMN$}  {text:>COLUMN$}  {bar}", with_commas(size as u64))
    };
    let heading = |word: String| " ".repeat(COLUMN - word.width()) + &word;
    let mut lines = vec![[tr!("size"), tr!("time")].map(heading).join("  ")];
    lines.extend(points.iter().map(|&point| row(point, duration(point.time))));
    lines.push(row(Point { size: failing, time: limit }, format!("> {} s", limit.as_secs_f64())));
    lines.extend(conclusion(points, failing, limit.as_secs_f64()));
    Section::of_lines(tr!("Time against size"), lines)
}

/// The cases that were slower than all smaller ones, thinned out.
fn records(times: &BTreeMap<usize, Duration>, failing: usize) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for (&size, &time) in times.range(1..failing.max(1)) {
        let point = Point { size, time };
        match points.last_mut() {
            Some(last) if time <= last.time => {}
            Some(last) if (size as f64) < LEAST_STEP * last.size as f64 => *last = point,
            _ => points.push(point),
        }
    }
    points
}

/// `None` if the times so far do not explain the timeout.
fn conclusion(points: &[Point], failing: usize, limit: f64) -> Option<String> {
    let points = points.iter().map(|point| (point.size as f64, point.time.as_secs_f64()));
    let [.., (size, time), (last_size, last_time)] =
        points.filter(|&(_, time)| time >= TELLING).collect::<Vec<_>>()[..]
    else {
        return Some(tr!(
            "The time does not build up towards this: look for an endless loop, or a sudden blow-up."
        ));
    };
    let power = (last_time / time).ln() / (last_size / size).ln();
    let crossing = last_size * (limit / last_time).powf(1.0 / power);
    if crossing > MOST_OVERSHOOT * failing as f64 {
        return None;
    }
    let crossing = crossing.min(failing as f64);
    // Two digits are all that such a guess deserves.
    let step = 10_f64.powf((crossing.log10() - 1.0).floor().max(0.0));
    let crossing = with_commas(((crossing / step).round() * step) as u64);
    Some(tr!(
        "The time grows as about size^{power}, and passes {limit} s near size {crossing}.",
        power = format!("{power:.1}"),
        limit,
        crossing
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quadratic_time_is_measured_and_carried_on_to_the_limit() {
        let time = |size: usize| (size, Duration::from_nanos((size * size) as u64));
        let times = BTreeMap::from([10, 1_000, 4_000, 8_000, 16_000].map(time));
        let lines = section(&times, 100_000, Duration::from_secs(4)).picture.caption;
        assert_eq!(lines[4], "   16,000   256.0 ms  ##");
        assert_eq!(lines[6], "The time grows as about size^2.0, and passes 4 s near size 63,000.");
    }

    #[test]
    fn no_rate_is_given_that_would_not_have_met_the_limit() {
        let time = |(size, millis)| (size, Duration::from_millis(millis));
        let times = BTreeMap::from([(5, 66), (11_939, 137)].map(time));
        let lines = section(&times, 300_002, Duration::from_secs(1)).picture.caption;
        assert!(lines.last().unwrap().contains("> 1 s"), "{lines:?}");
    }
}
