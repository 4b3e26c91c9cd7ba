//! Solutions that crash, hang, hog or litter get the right verdict and leave nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use super::{assert_fails, check, starting_with};
use crate::support::{Folder, can_run};

const CPP_HEADERS: &str = "#include <cassert>\n#include <cstdio>\n#include <cstdlib>\n";

fn fails(
    name: &str,
    line: &str,
    arguments: &str,
    verdict: &str,
    detail: &str,
) -> Option<serde_json::Value> {
    let headers = if name.ends_with(".cpp") { CPP_HEADERS } else { "" };
    assert_fails(
        name,
        &format!("{headers}{}", starting_with(name, line)),
        // One core, so that a loop or a hog leaves the others to the tests that run beside it.
        &format!("{arguments} --jobs 1 --no-sanitizers"),
        verdict,
        detail,
    )
}

#[test]
fn a_crash_has_its_cause_line_output_and_smallest_case() {
    let crashes = [
        ("a.py", "print('hi'); target[1]", "a.py:2: IndexError"),
        ("a.js", "console.log('hi'); target[1][0];", "a.js:2: TypeError"),
        (
            "a.java",
            "System.out.print(\"hi\"); target[1][0] += 0;",
            "a.java:3: java.lang.ArrayIndexOutOfBounds",
        ),
        ("a.cpp", "printf(\"hi\"); (void)target.at(1);", "uncaught exception: vector"),
        ("a.cpp", "printf(\"hi\"); if (target.size() == 1) *(volatile int*)8 = 0;", "SIGSEGV"),
    ];
    for (name, line, detail) in crashes {
        let Some(found) = fails(name, line, "", "crash", detail) else { continue };
        assert_eq!(
            [&found["case"]["target"], &found["output"]],
            [&json!([[0]]), &json!("hi")],
            "{name}"
        );
    }
}

#[test]
fn a_failed_assertion_is_a_crash_with_its_line() {
    let found = fails("a.cpp", "assert(target.size() > 1);", "", "crash", "SIGABRT");
    found.inspect(|found| assert!(found["output"].as_str().unwrap().contains("a.cpp"), "{found}"));
}

#[test]
fn exiting_is_a_crash() {
    let exits = [
        ("a.py", "exit(0)"),
        ("a.py", "import os; os._exit(0)"),
        ("a.js", "process.exit(0);"),
        ("a.cpp", "exit(0);"),
        ("a.java", "System.exit(0);"),
    ];
    for (name, line) in exits {
        fails(name, line, "--minimize-time 0.1", "crash", "exit");
    }
}

#[test]
fn standard_input_is_empty() {
    fails("a.py", "input()", "", "crash", "a.py:2: EOFError");
    super::assert_passes(
        "a.js",
        starting_with("a.js", "if (require('fs').readFileSync(0).length) return 77;"),
    );
}

#[test]
fn the_wrong_type_is_a_wrong_answer() {
    fails("a.py", "return None", "", "wrong-answer", "None, which is not an integer");
    fails("a.py", "return '5'", "", "wrong-answer", "'5', which is not an integer");
    fails("a.js", "return true;", "", "wrong-answer", "true, which is not an integer");
}

#[test]
fn swapped_parameters_are_pointed_out() {
    let source = include_str!("../../solutions/right/lock.py")
        .replace("solution(key, lock)", "solution(lock, key)");
    check("a.py", source, "--json")
        .inspect(|run| assert!(run.json(1)["notes"][0].as_str().unwrap().contains("swapped")));
}

fn assert_times_out(name: &str, line: &str) {
    let arguments = "--timeout 1 --minimize-time 60";
    let Some(found) = fails(name, line, arguments, "timeout", "no answer within 1 s") else {
        return;
    };
    assert_eq!(found["case"]["target"], json!([[0], [0]]));
    let output = found["output"].as_str().unwrap();
    assert!(
        output.starts_with("again\n") && output.contains("bytes left out]") && output.len() < 8100
    );
}

#[test]
fn an_endless_loop_is_a_timeout_also_while_printing() {
    assert_times_out("a.py", "while len(target) == 2: print('again')");
}

#[test]
#[ignore = "waits for many timeouts: .ci/run runs it"]
fn an_endless_loop_is_a_timeout_in_the_other_languages() {
    let loops = [
        ("a.js", "while (target.length == 2) console.log('again');"),
        ("a.cpp", "while (target.size() == 2) puts(\"again\");"),
        ("a.java", "while (target.length == 2) System.out.println(\"again\");"),
    ];
    for (name, line) in loops {
        assert_times_out(name, line);
    }
}

fn assert_hogs(name: &str, line: &str) {
    fails(name, line, "--memory 64", "out-of-memory", "more than 64 MB");
}

#[test]
fn a_hog_is_out_of_memory() {
    assert_hogs("a.py", "hoard = b'x' * (200 << 20)");
    assert_hogs("a.py", "hoard = []\n    while True: hoard.append([0] * 100000)");
}

#[test]
#[ignore = "fills much memory: .ci/run runs it"]
fn a_hog_is_out_of_memory_in_the_other_languages() {
    let hogs = [
        ("a.js", "for (const hoard = []; ; ) hoard.push(new Array(100000).fill(1));"),
        ("a.js", "for (const hoard = []; ; ) hoard.push(new Uint8Array(1 << 20).fill(1));"),
        ("a.cpp", "for (vector<vector<int>> hoard; ; ) hoard.emplace_back(100000, 1);"),
        (
            "a.java",
            "for (var hoard = new java.util.ArrayList<int[]>(); target.length > 0; ) hoard.add(new int[100000]);",
        ),
    ];
    for (name, line) in hogs {
        assert_hogs(name, line);
    }
}

#[test]
fn control_characters_never_reach_the_terminal_or_the_picture() {
    let source =
        starting_with("a.py", "print('\\x1b[2J\\r\\x9b'); raise ValueError('\\x1b]0;<b>&\\x07')");
    let pictures = Folder::new();
    let Some(run) =
        check("a\u{1b}.py", source, &format!("--svg {:?}", pictures.path().join("a.svg")))
    else {
        return;
    };
    let picture = pictures.read("a.svg");
    assert!(
        [&run.stdout, &run.stderr, &picture]
            .iter()
            .all(|text| !text.contains(|c: char| c.is_control() && c != '\n')),
        "{run:?}"
    );
    assert!(run.stdout.contains("\\u{1b}[2J") && picture.contains("&lt;b&gt;&amp;"));
}

/// A solution that starts a child, notes its own and the child's process IDs, and goes on with `rest`.
fn spawner(folder: &Folder, rest: &str) -> String {
    // Only Linux lets us adopt a process that has left its group.
    let detached = if cfg!(target_os = "linux") { "True" } else { "False" };
    let lines = format!(
        "import os, subprocess\n    child = subprocess.Popen(['sleep', '600'], start_new_session={detached})\n    \
         with open({:?}, 'a') as log: log.write(f'{{os.getpid()}} {{os.getppid()}} {{child.pid}}\\n')\n    {rest}",
        folder.path().join("pids")
    );
    starting_with("a.py", &lines)
}

fn assert_all_gone(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        assert!(matches!(state.trim_ascii().first(), None | Some(b'Z')), "process {pid} lives on");
    }
}

#[test]
fn children_do_not_outlive_the_check() {
    let folder = Folder::new();
    let Some(run) = check("a.py", spawner(&folder, ""), "--cases 10") else { return };
    assert_eq!(run.status, 0, "{run:?}");
    assert_all_gone(&folder);
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    for (signal, status) in [("-INT", Err(2)), ("-QUIT", Err(3)), ("-TERM", Err::<i32, _>(15))]
        .into_iter()
        .filter(|_| can_run("a.py"))
    {
        let (folder, temporary) = (Folder::with("pids", ""), Folder::new());
        folder.write("a.py", spawner(&folder, "while True: pass"));
        // The tests may run with these signals ignored. SIGHUP is ignored, as under `nohup`.
        let start = "import os, resource, signal as s, sys\n\
            for number in 2, 3: s.signal(number, s.SIG_DFL)\n\
            s.signal(s.SIGHUP, s.SIG_IGN)\n\
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n\
            os.execv(sys.argv[1], sys.argv[1:])";
        let mut command = Command::new(crate::support::PYTHON.as_ref().unwrap());
        command.args(["-c", start, env!("CARGO_BIN_EXE_gridcheck")]);
        command
            .args(["check", "a.py", "--timeout", "600", "--jobs", "1"])
            .current_dir(folder.path())
            .env("TMPDIR", temporary.path());
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while folder.read("pids").is_empty() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        for signal in ["-HUP", signal] {
            assert!(
                Command::new("kill")
                    .args([signal, &child.id().to_string()])
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let ended = child.wait().unwrap();
        assert_eq!(ended.code().ok_or_else(|| ended.signal().unwrap()), status);
        assert_all_gone(&folder);
        assert!(temporary.entries("").is_empty());
    }
}
