//! Numbered pieces of work on several threads, with results that do not depend on how many.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use super::lock;

/// Does `work(0)`, `work(1)` and so on, and hands the results to `consume` in that order.
///
/// It ends after `count` pieces, after the lowest piece that breaks, or once the deadline has
/// passed. Every piece that was begun is finished, so the consumed ones have no gaps.
pub(crate) fn in_order<T: Send>(
    jobs: usize,
    count: u64,
    deadline: Option<Instant>,
    work: impl Fn(u64) -> ControlFlow<T, T> + Sync,
    mut consume: impl FnMut(T) + Send,
) {
    let is_in_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
    if jobs == 1 || count == 1 {
        let _ = (0..count)
            .take_while(|_| is_in_time())
            .try_for_each(|index| work(index).map_break(&mut consume).map_continue(&mut consume));
        return;
    }
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
    let queue = Mutex::new((0, BTreeMap::new(), consume));
    let worker = || {
        while is_in_time() {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return;
            }
            let result = match work(index) {
                ControlFlow::Continue(result) => result,
                ControlFlow::Break(result) => {
                    end.fetch_min(index + 1, Relaxed);
                    result
                }
            };
            let (due, waiting, consume) = &mut *lock(&queue);
            waiting.insert(index, result);
            while *due < end.load(Relaxed)
                && let Some(result) = waiting.remove(due)
            {
                consume(result);
                *due += 1;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..count.min(jobs as u64) {
            scope.spawn(worker);
        }
        worker();
    });
}

/// Breaks with the result if `is_last`, and continues with it if not.
pub(crate) fn last_if<T>(is_last: bool, result: T) -> ControlFlow<T, T> {
    if is_last { ControlFlow::Break(result) } else { ControlFlow::Continue(result) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_jobs_work_at_the_same_time() {
        let (sender, receiver) = std::sync::mpsc::channel();
        let receiver = Mutex::new(receiver);
        // The first piece waits for the second. The limit only keeps a failure from hanging.
        let work = |index| match index {
            0 => receiver.lock().unwrap().recv_timeout(std::time::Duration::from_secs(15)).is_ok(),
            _ => sender.send(()).is_ok(),
        };
        in_order(2, 2, None, |index| last_if(false, work(index)), |has_met| assert!(has_met));
    }

    #[test]
    fn results_come_in_order_and_end_at_the_lowest_break() {
        for jobs in [1, 2, 7] {
            let mut seen = Vec::new();
            in_order(
                jobs,
                10_000,
                None,
                |index| last_if(index >= 777, index),
                |index| seen.push(index),
            );
            assert_eq!(seen, (0..=777).collect::<Vec<_>>());
        }
    }
}
