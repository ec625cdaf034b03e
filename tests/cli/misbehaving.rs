//! Programs that misbehave get the true verdict, and leave nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::Folder;

/// The failure of a shell script as a solution of `knight`.
#[track_caller]
fn failure(folder: &Folder, script: &str, flags: &str, kind: &str) -> Value {
    let failure = folder
        .write("p.sh", script)
        .run(&format!("stress knight --format json {flags} -- sh p.sh"))
        .failure();
    assert_eq!(failure["kind"], kind, "{failure:#}");
    assert!(
        folder
            .texts_in(".slowtwin/knight")
            .contains(&failure["input"].as_str().unwrap().to_owned())
    );
    failure
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let held =
        (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1);
    assert!(held, "gave up waiting until {what}");
}

/// The processes whose ids a script wrote to `pids` are gone, or dead and waiting to be reaped.
fn assert_all_ended(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        wait_until("a process has ended", || {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            state.trim_ascii().first().is_none_or(|&state| state == b'Z')
        });
    }
}

#[test]
fn a_hang_is_a_time_limit_and_its_children_die_with_it() {
    for script in
        ["echo $$ >> pids; exec sleep 300", "sleep 300 & echo $$ $! >> pids; exec >&- 2>&-; wait"]
    {
        let folder = Folder::new();
        failure(&folder, script, "--time-limit 0.3", "time-limit");
        assert_all_ended(&folder);
    }
}

#[test]
fn a_child_left_behind_neither_delays_nor_outlives_the_run() {
    let folder = Folder::new();
    folder.write("p.sh", "sleep 300 & echo $! >> pids; echo 0");
    folder.run("stress knight --case 0 --time-limit 200 -- sh p.sh").exits(0);
    assert_all_ended(&folder);
}

#[test]
fn floods_are_output_limits() {
    for script in ["yes", "yes >&2"] {
        let failure = failure(&Folder::new(), script, "--case 0 --time-limit 60", "output-limit");
        assert!(failure.to_string().len() < 200_000);
    }
    let chatty = "yes | head -c 3000000 >&2; echo 0";
    Folder::new()
        .write("p.sh", chatty)
        .run("stress knight --case 0 --time-limit 60 -- sh p.sh")
        .exits(0);
}

#[test]
fn a_crash_names_its_signal_or_code_even_after_the_right_answer() {
    let aborted =
        failure(&Folder::new(), "echo oops >&2; kill -ABRT $$", "--memory-limit 64", "crash");
    assert_eq!(
        (&aborted["reason"], &aborted["stderr"]),
        (&"the program died of signal 6 (SIGABRT)".into(), &"oops".into())
    );
    assert_eq!(
        failure(&Folder::new(), "echo 0; exit 7", "", "crash")["reason"],
        "the program ended with exit code 7"
    );
}

#[test]
fn too_much_memory_is_a_memory_limit() {
    let hog = "awk 'BEGIN { s = \"x\"; while (length(s) < 400000000) s = s s }'; echo 0";
    failure(&Folder::new(), hog, "--case 0 --memory-limit 100 --time-limit 60", "memory-limit");
}

#[test]
fn silence_and_garbage_are_wrong_answers() {
    assert_eq!(failure(&Folder::new(), "", "", "wrong-answer")["actual"], "");
    let folder = Folder::new();
    assert_eq!(
        failure(&folder, r"printf '\377\033[2J]]><&'", "", "wrong-answer")["actual"],
        "\\xff\x1b[2J]]><&"
    );
    folder.run("stress knight -- sh p.sh").prints(r"\xff\u{1b}[2J]]><&");
    folder.run("stress knight --format junit -- sh p.sh").prints(r"\xff\u{1b}[2J]]&gt;&lt;&amp;");
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let once = "if [ -e ran ]; then echo 0; else touch ran; echo 9; fi";
    assert_eq!(failure(&Folder::new(), once, "--jobs 1", "flaky")["shrink_runs"], 0);
    failure(&Folder::new(), "echo 9$$", "", "flaky");
}

#[test]
fn big_inputs_and_outputs_do_not_deadlock() {
    let folder = Folder::new();
    folder.write("big.spec", "ints(500000, 1..10^9)");
    folder.run("stress --spec big.spec --oracle cat --cases 2 --time-limit 60 -- cat").exits(0);
    let never_reads = "yes | head -c 3000000";
    folder
        .write("p.sh", never_reads)
        .run("stress --spec big.spec --oracle 'sh p.sh' --cases 2 --time-limit 60 -- sh p.sh")
        .exits(0);
}

#[test]
fn an_interrupted_run_leaves_its_failure_and_no_process() {
    for (name, signal) in [("-INT", 2), ("-TERM", 15)] {
        let folder = Folder::new();
        folder.write(
            "p.sh",
            "if [ -e ran ]; then sleep 300 & echo $$ $! > p; mv p pids; wait; else touch ran; fi",
        );
        std::fs::create_dir(folder.path("tmp")).unwrap();
        let mut command = folder.command("stress knight --jobs 1 --time-limit 200 -- sh p.sh");
        let mut child =
            command.env("TMPDIR", folder.path("tmp")).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the confirming run hangs", || folder.path("pids").exists());
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {name} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_all_ended(&folder);
        assert_eq!(folder.texts_in(".slowtwin/knight"), ["1 1\n1 1\n1 1\n"]);
        assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
    }
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let mut nohup = std::process::Command::new("nohup");
    let program = "kill -HUP $PPID; sleep 0.3; echo 0";
    nohup.arg(crate::support::SLOWTWIN).args(["stress", "knight", "--cases", "1"]);
    let folder = Folder::new();
    nohup.args(["--time-limit", "60", "--", "sh", "-c", program]).current_dir(folder.path(""));
    crate::support::Ran::of(nohup, "").exits(0);
}
