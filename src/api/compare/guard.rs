//! Keeps the input of a call that never returns.
//!
//! No code of ours runs after an abort or a stack overflow. So each input is written to a journal
//! before its call, and a small shell waits beside the process: if that dies, the shell shows the
//! journal and saves it. A hang is noticed by a thread, which does the same and ends the process
//! or starts its tests again.

use std::fs::File;
use std::io::Write;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Weak, mpsc};
use std::time::Duration;

use super::harness::Test;
use super::saved_tapes::{self, SavedTape};
use crate::api::settings::DEFAULT_CASES;
use crate::engine::{Limits, Stopped, lock};
use crate::report::save::hidden_file_in;
use crate::report::{printable, shortened};

/// A longer run keeps no journal, which would slow it several times, unless this variable is set.
const MOST_JOURNALED: u64 = DEFAULT_CASES;
const JOURNAL_VARIABLE: &str = "GRIDCHECK_JOURNAL";
const NOT_JOURNALED: &str =
    "not recorded in so long a run: set GRIDCHECK_JOURNAL=1, and run it again";
/// What a panic in a test ends the process with.
const FAILURE_STATUS: i32 = 101;
/// A hang is declared after this many looks in a row at the same call.
const LOOKS: u32 = 8;
const MOST_SHOWN: usize = 4_000;

/// Its input brings any earlier failure, and then "done". Its output is the journal, whose lines are
/// the input, a file's name and that file's text. Its arguments are the place of the
/// comparison, and the folder to save in, if any.
/// `command -p` finds `mkdir` whatever the test's `PATH` is.
const WATCHER: &str = r#"while read -r line; do [ "$line" = done ] && exit; earlier=$line; done
{ read -r input; read -r name; read -r text; } <&1
saved=
if [ -n "$2" ] && [ -n "$name" ] && command -p mkdir -p -- "$2"; then
    [ -e "$2/$name" ] || printf '%s\n' "$text" >"$2/$name"
    saved="It is saved as $2/$name"
fi
printf '\ngridcheck: the process died during the comparison at %s. The input was\n  %s\n%s\n%s\n' \
    "$1" "$input" "${earlier:-It is not shrunk. If several comparisons say this, only one is the cause.}" "$saved" >&2"#;

/// Every guard of this process. A hang dismisses all their watchers, since no input has killed it.
static GUARDED: Mutex<Vec<Weak<Mutex<Watched>>>> = Mutex::new(Vec::new());

pub(super) struct Guard {
    place: String,
    test: Test,
    /// Odd during a call.
    ticks: AtomicU64,
    keeps_journal: AtomicBool,
    folder: Option<PathBuf>,
    state: Arc<Mutex<Watched>>,
}

struct Watched {
    current: Option<SavedTape>,
    earlier_failure: String,
    /// `None` where there is no shell.
    watcher: Option<Watcher>,
}

struct Watcher {
    shell: Child,
    journal: File,
}

impl Guard {
    pub fn around<T>(
        caller: &Location,
        timeout: Duration,
        folder: Option<&Path>,
        limits: Limits,
        work: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let (test, place) = (Test::current(), printable(&caller.to_string()));
        if let Some(report) = test.earlier_hang(&place) {
            return Err(Stopped(report));
        }
        let keeps_journal = limits.cases.is_none_or(|cases| cases <= MOST_JOURNALED)
            || std::env::var_os(JOURNAL_VARIABLE).is_some();
        let mut guarded = lock(&GUARDED);
        let state = Arc::new(Mutex::new(Watched {
            current: None,
            earlier_failure: String::new(),
            watcher: start_watcher(&place, folder).ok(),
        }));
        guarded.retain(|state| state.strong_count() > 0);
        guarded.push(Arc::downgrade(&state));
        drop(guarded);
        let guard = Self {
            place,
            test,
            ticks: 0.into(),
            keeps_journal: keeps_journal.into(),
            folder: folder.map(Path::to_owned),
            state,
        };
        std::thread::scope(|scope| {
            let (_hangs_up_at_the_end, line) = mpsc::channel::<()>();
            let guard = &guard;
            scope.spawn(move || guard.watch_for_hang(timeout, &line));
            work(guard)
        })
    }

    #[inline]
    pub fn call<T>(&self, saved_tape: impl FnOnce() -> SavedTape, work: impl FnOnce() -> T) -> T {
        if self.keeps_journal.load(Relaxed) {
            self.journal(saved_tape());
        }
        // Only one thread calls, so this needs no atomic addition.
        let ticks = self.ticks.load(Relaxed);
        self.ticks.store(ticks + 1, Relaxed);
        let result = work();
        self.ticks.store(ticks + 2, Relaxed);
        result
    }

    /// A failure has been found, and must outlive whatever shrinking runs into.
    pub fn note_failure(&self, input: &str) {
        self.keeps_journal.store(true, Relaxed);
        let state = &mut *self.state();
        state.earlier_failure =
            format!("That was while shrinking this failing input: {}", shown(input));
        if let Some(input) = state.watcher.as_mut().and_then(|it| it.shell.stdin.as_mut()) {
            let _ = writeln!(input, "{}", state.earlier_failure);
        }
    }

    fn journal(&self, saved_tape: SavedTape) {
        let state = &mut *self.state();
        if let Some(Watcher { journal, .. }) = &state.watcher {
            let file = if self.folder.is_some() {
                format!("{}.json\n{}", saved_tape.stem(), saved_tape.to_text().replace('\n', ""))
            } else {
                "\n".to_owned()
            };
            write_journal(journal, &format!("{}\n{file}\n", shown(&saved_tape.input)));
        }
        state.current = Some(saved_tape);
    }

    fn watch_for_hang(&self, timeout: Duration, line: &mpsc::Receiver<()>) {
        let (mut last_ticks, mut looks) = (0, 0);
        while looks < LOOKS {
            if line.recv_timeout(timeout / LOOKS) != Err(mpsc::RecvTimeoutError::Timeout) {
                return;
            }
            let ticks = self.ticks.load(Relaxed);
            looks = if ticks == last_ticks && ticks % 2 == 1 { looks + 1 } else { 0 };
            last_ticks = ticks;
        }
        self.end_process(&self.report_of_hang(timeout));
    }

    /// Saves the input too.
    fn report_of_hang(&self, timeout: Duration) -> String {
        let Watched { current, earlier_failure, .. } = &*self.state();
        let input = current.as_ref().map_or(NOT_JOURNALED.to_owned(), |it| shown(&it.input));
        let saved = current.as_ref().zip(self.folder.as_deref());
        let saved =
            saved.and_then(|(saved_tape, folder)| saved_tapes::save(saved_tape, folder).ok());
        let lines = [
            format!(
                "the comparison at {} has not returned from a case within {timeout:?}. The input was",
                self.place
            ),
            format!("  {input}"),
            if earlier_failure.is_empty() {
                "It is not shrunk.".into()
            } else {
                earlier_failure.clone()
            },
            saved.map(|path| format!("It is saved as {}", path.display())).unwrap_or_default(),
            "If it is only slow, `timeout` allows more, and `affordable_if` skips large inputs."
                .into(),
        ];
        Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n")
    }

    fn end_process(&self, report: &str) -> ! {
        // Held to the end, so that no other watcher starts.
        let guarded = lock(&GUARDED);
        guarded.iter().filter_map(Weak::upgrade).for_each(|it| lock(&it).dismiss_watcher());
        let _ = writeln!(std::io::stderr(), "\ngridcheck: {report}");
        #[cfg(unix)]
        if let Some(mut again) = self.test.rerun(&self.place, report) {
            let why =
                "The tests start again with this one as failed, so that all reports are shown.";
            let _ = writeln!(std::io::stderr(), "{why}");
            let _ = std::os::unix::process::CommandExt::exec(&mut again);
        }
        std::process::exit(FAILURE_STATUS);
    }

    fn state(&self) -> MutexGuard<'_, Watched> {
        lock(&self.state)
    }
}

impl Watched {
    fn dismiss_watcher(&mut self) {
        if let Some(Watcher { mut shell, .. }) = self.watcher.take() {
            let _ = shell.stdin.take().map(|mut input| input.write_all(b"done\n"));
            let _ = shell.wait();
        }
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.dismiss_watcher();
    }
}

fn start_watcher(place: &str, folder: Option<&Path>) -> std::io::Result<Watcher> {
    let (journal, path) = hidden_file_in(&std::env::temp_dir())?;
    std::fs::remove_file(path)?;
    write_journal(&journal, &format!("{NOT_JOURNALED}\n\n\n"));
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", WATCHER, "sh", place])
        .args(folder)
        .stdin(Stdio::piped())
        .stdout(journal.try_clone()?);
    Ok(Watcher { shell: shell.spawn()?, journal })
}

/// The watcher shares the file's position, which must be at the start whenever the process dies.
fn write_journal(journal: &File, text: &str) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::FileExt::write_all_at(journal, text.as_bytes(), 0);
    #[cfg(not(unix))]
    let _ = (journal, text);
}

fn shown(input: &str) -> String {
    printable(&shortened(input, MOST_SHOWN))
}
