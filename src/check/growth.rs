//! Time against size, as a small chart.

use std::collections::BTreeMap;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::report::{Picture, duration, with_commas};

const ROWS: usize = 6;
const WIDTH: f64 = 30.0;
/// Below this, a time is mostly the cost of starting a case.
const TELLING: f64 = 0.01;

/// `times` are those of the cases that were answered, and `failing` is the size that was not.
pub(super) fn section(
    times: &BTreeMap<usize, Duration>,
    failing: usize,
    limit: Duration,
) -> (String, Picture) {
    // The slowest case of each doubling of the size, if it is slower than all smaller ones.
    let mut points: Vec<(usize, Duration)> = Vec::new();
    for (&size, &time) in times.range(1..failing.max(1)) {
        match points.last_mut() {
            Some(last) if time <= last.1 => {}
            Some(last) if 2 * size < 3 * last.0 => *last = (size, time),
            _ => points.push((size, time)),
        }
    }
    // Among the smallest cases, a slow one is only a runtime warming up.
    let near = points.iter().filter(|(size, _)| 256 * size >= failing).count();
    let points = &points[points.len().saturating_sub(near.clamp(2, ROWS))..];
    let bar = |time: Duration| "#".repeat((WIDTH * time.div_duration_f64(limit)).ceil() as usize);
    let row = |size: usize, text: String, time| {
        format!("{:>9}  {text:>9}  {}", with_commas(size as u64), bar(time))
    };
    let mut lines =
        vec![[tr!("size"), tr!("time")].map(|it| " ".repeat(9 - it.width()) + &it).join("  ")];
    lines.extend(points.iter().map(|&(size, time)| row(size, duration(time), time)));
    lines.push(row(failing, format!("> {} s", limit.as_secs_f64()), limit));
    lines.push(conclusion(points, failing, limit.as_secs_f64()));
    (tr!("Time against size"), Picture::of_lines(lines))
}

fn conclusion(points: &[(usize, Duration)], failing: usize, limit: f64) -> String {
    let points = points.iter().map(|&(size, time)| (size as f64, time.as_secs_f64()));
    let [.., (size, time), (last_size, last_time)] =
        points.filter(|&(_, time)| time >= TELLING).collect::<Vec<_>>()[..]
    else {
        return tr!(
            "The time does not build up towards this: look for an endless loop, or a sudden blow-up."
        );
    };
    let power = (last_time / time).ln() / (last_size / size).ln();
    let crossing = (last_size * (limit / last_time).powf(1.0 / power)).min(failing as f64);
    let step = 10_f64.powf((crossing.log10() - 1.0).floor().max(0.0));
    let crossing = with_commas(((crossing / step).round() * step) as u64);
    tr!(
        "The time grows as about size^{power}, and passes {limit} s near size {crossing}.",
        power = format!("{power:.1}"),
        limit,
        crossing
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quadratic_time_is_measured_and_carried_on_to_the_limit() {
        let time = |size: usize| (size, Duration::from_nanos((size * size) as u64));
        let times = BTreeMap::from([10, 1_000, 4_000, 8_000, 16_000].map(time));
        let lines = section(&times, 100_000, Duration::from_secs(4)).1.caption;
        assert_eq!(lines[4], "   16,000   256.0 ms  ##");
        assert_eq!(lines[6], "The time grows as about size^2.0, and passes 4 s near size 63,000.");
    }
}
