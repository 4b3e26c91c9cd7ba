//! Dates, times of day and durations.

use old_chrono::{Days, NaiveDate};
use old_time::{Duration, Time};

use super::{Bug, returns, test};
use crate::bugs::inputs::{Between, I32, I64, U64};

const SECOND: Between = Between(0, 86_399);
const NANOSECOND: Between = Between(0, 999_999_999);
/// The days of the years 1 to 9999.
const DAY: Between = Between(1, 3_652_059);

pub fn all() -> Vec<Bug> {
    vec![
        Bug {
            name: "checked_div",
            release: "time 0.3.9",
            fixed_in: "0.3.24",
            description: "a divided duration can be a nanosecond short",
            test: test((I64, NANOSECOND, I32), (1, 2, 3), |(seconds, nanos, divisor)| {
                let duration = Duration::new(seconds, nanos as i32);
                let quotient = duration.checked_div(divisor).map(Duration::whole_nanoseconds);
                quotient.is_none_or(|it| it == duration.whole_nanoseconds() / i128::from(divisor))
            }),
        },
        Bug {
            name: "Time - Time",
            release: "time 0.3.9",
            fixed_in: "0.3.11",
            description: "a negative difference has seconds and nanoseconds of opposite signs",
            test: test((SECOND, NANOSECOND, SECOND, NANOSECOND), (0, 1, 1, 0), |(a, b, c, d)| {
                let (first, second) =
                    (Duration::new(a as i64, b as i32), Duration::new(c as i64, d as i32));
                (Time::MIDNIGHT + first) - (Time::MIDNIGHT + second) == first - second
            }),
        },
        Bug {
            name: "checked_add_days",
            release: "chrono 0.4.23",
            fixed_in: "0.4.24",
            description: "adding very many days panics instead of giving None",
            test: test((DAY, U64), (1, 1 << 40), |(day, days)| {
                let date = NaiveDate::from_num_days_from_ce_opt(day as i32).unwrap();
                returns(date.checked_add_days(Days::new(days)))
            }),
        },
    ]
}
