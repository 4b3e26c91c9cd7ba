//! Reports and errors in Korean.

use crate::support::{Folder, ROOT, Run, can_run, command, run};

const WRONG: &str = "check tests/solutions/mistakes/no-complement.py --puzzle coins --cases 300";

/// Words of our own that were left in English. The rest of these reports is names and code.
#[track_caller]
fn assert_no_english(run: &Run) {
    let text = format!("{}{}", run.stdout, run.stderr);
    let words = ["the", "is", "of", "case", "cases", "and", "cannot", "with", "no"];
    let lines = text.lines().filter(|line| line.split(' ').any(|word| words.contains(&word)));
    assert_eq!(Vec::from_iter(lines), [""; 0], "{text}");
}

#[test]
fn a_report_is_korean_and_its_columns_line_up() {
    if !can_run("a.py") {
        return;
    }
    let report = run(&format!("{WRONG} --lang ko"));
    for words in [
        "coins: 오답 (케이스 ",
        "\n  기댓값    1\n  실행 결과 2\n",
        "그 반대로 뒤집는 경우는 보지 않는 풀이처럼 동작합니다.",
        "\n다시 실행: gridcheck minimize ",
    ] {
        assert!(report.status == 1 && report.stdout.contains(words), "{words} in {report:#?}");
    }
    assert_no_english(&report);
    let pass = run("check tests/solutions/right/coins.py --cases 20 --lang ko");
    assert!(pass.stdout.contains("\n  크기      문제의 100가지 중"), "{}", pass.stdout);
    assert!(pass.stdout.contains("\n  실행 환경 P"), "{}", pass.stdout);
    assert_no_english(&pass);
}

#[test]
fn json_is_the_same_in_every_language() {
    if can_run("a.py") {
        let [english, korean] = ["en", "ko"].map(|lang| {
            let crash = "check tests/solutions/verdicts/crash-in-helper.py --cases 50 --json";
            let mut report = run(&format!("{crash} --lang {lang}")).json(1);
            report["seconds"].take();
            report
        });
        assert!(english["counterexample"]["detail"].as_str().unwrap().contains("\n  at "));
        assert_eq!(english, korean);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_locale_decides_unless_the_flag_does() {
    let error = |flag: &str, locale: &[(&str, &str)]| {
        let mut check = command(&format!("check missing.py {flag}"));
        Run::of(check.env_clear().envs(locale.iter().copied())).stderr
    };
    let korean = "오류: missing.py 파일을 읽을 수 없습니다: 그런 파일이나 폴더가 없습니다\n";
    let english = "error: cannot read missing.py: No such file or directory\n";
    assert_eq!(error("", &[("LANG", "ko_KR.UTF-8")]), korean);
    assert_eq!(error("", &[("LANG", "en_US.UTF-8"), ("LC_MESSAGES", "ko_KR")]), korean);
    assert_eq!(error("--lang ko", &[]), korean);
    assert_eq!(error("", &[("LANG", "ko_KR.UTF-8"), ("LC_ALL", "C")]), english);
    assert_eq!(error("", &[("LANG", "kok_IN.UTF-8")]), english);
    assert_eq!(error("--lang en", &[("LANG", "ko_KR.UTF-8")]), english);
}

#[test]
fn starters_and_their_errors_are_korean() {
    let folder = Folder::with("a.py", "def solution(수들):\n    return 0\n");
    let made = folder.run("init a.py --lang ko");
    assert!(made.stdout.contains("format.txt 파일을 만들었습니다"), "{made:#?}");
    assert_no_english(&made);
    if can_run("a.py") {
        let unfilled = folder.run("check a.py --lang ko");
        unfilled.assert_error(&["오류: format.txt 파일은 아직 초안입니다"]);
        assert_no_english(&unfilled);
        let wrong = format!("check {ROOT}/tests/problems/compression/wrong.py --lang ko");
        assert_no_english(&folder.run(&wrong));
    }
}
