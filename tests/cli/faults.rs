//! Faults that real programs have are caught by a default `stress` run, and shrunk in few runs.

use serde_json::Value;

use crate::support::{Folder, graph_size};

/// The failures of a faulty program on 20 seeds.
fn caught(problem: &str, fault: &str, flags: &str) -> Vec<Value> {
    let folder = Folder::with_solutions();
    let words = |seed| {
        format!(
            "stress {problem} --fresh --seed {seed} --format json {flags} -- ./solutions {problem} {fault}"
        )
    };
    let failures: Vec<_> = (0..20).map(|seed| folder.run(&words(seed)).failure()).collect();
    let mut runs: Vec<_> =
        failures.iter().map(|failure| failure["shrink_runs"].as_u64().unwrap()).collect();
    runs.sort_unstable();
    println!("{problem} {fault}: median of {} shrink runs", runs[10]);
    assert!(runs[10] < 100, "{runs:?}");
    failures
}

#[track_caller]
fn assert_shrinks_to(problem: &str, fault: &str, size: [u64; 2]) {
    for failure in caught(problem, fault, "") {
        assert_eq!(graph_size(&failure["input"]), size, "{failure:#}");
    }
}

fn tokens(failure: &Value) -> Vec<&str> {
    failure["input"].as_str().unwrap().split_whitespace().collect()
}

#[test]
fn graph_faults_shrink_to_their_smallest_graphs() {
    assert_shrinks_to("alternating", "one-starting-type", [2, 1]);
    assert_shrinks_to("alternating", "visited-per-vertex", [3, 3]);
    assert_shrinks_to("mod13", "simple-paths-only", [3, 3]);
    assert_shrinks_to("shortest-path", "32-bit-sums", [3, 3]);
}

#[test]
fn dijkstra_that_relaxes_on_equality_hangs_on_one_loop() {
    for failure in caught("shortest-path", "relaxes-on-equality", "--time-limit 0.3") {
        assert_eq!(
            (&failure["kind"], &failure["input"]),
            (&"time-limit".into(), &"1 1 1 1\n1 1 0\n".into())
        );
    }
}

#[test]
fn wythoff_with_a_double_is_caught_even_within_a_billion() {
    for failure in caught("poj-1067", "double", "") {
        let heaps: Vec<u64> = tokens(&failure).iter().map(|heap| heap.parse().unwrap()).collect();
        assert!(heaps.len() == 2 && heaps.iter().all(|&heap| heap <= 1_000_000_000), "{heaps:?}");
        assert_eq!(failure["judged_by"], "fast-solver");
    }
    assert!(caught("wythoff", "double", "").iter().all(|failure| tokens(failure).len() == 2));
}

#[test]
fn game_faults_shrink_to_their_smallest_inputs() {
    for failure in caught("wythoff", "silent-on-equal-heaps", "") {
        assert_eq!((tokens(&failure), &failure["actual"]), (vec!["1", "1"], &"".into()));
    }
    for failure in caught("subtraction", "stuck-is-empty", "--no-large") {
        assert_eq!(tokens(&failure), ["zero", "1", "2", "1", "1"]);
    }
}

#[test]
fn the_correct_versions_pass() {
    let folder = Folder::with_solutions();
    for problem in ["alternating", "shortest-path", "mod13", "wythoff", "poj-1067", "subtraction"] {
        let flags = if problem == "subtraction" { "--no-large" } else { "" };
        let ran = folder
            .run(&format!("stress {problem} {flags} --time-limit 60 -- ./solutions {problem}"));
        ran.exits(0).prints("pass after 2000 cases");
    }
}

#[test]
fn a_spec_alone_shrinks_the_alternating_faults() {
    let folder = Folder::with_solutions();
    folder.write(
        "g.spec",
        "n = 1..1e5, m = 0..2e5, s = 1..n, t = 1..n\nrepeat m: u = 1..n, v = 1..n, type = 0..1",
    );
    for (fault, size) in [("one-starting-type", [2, 1]), ("visited-per-vertex", [3, 3])] {
        for seed in 0..20 {
            let flags =
                format!("--spec g.spec --oracle './solutions alternating' --fresh --seed {seed}");
            let failure = folder
                .run(&format!("stress {flags} --format json -- ./solutions alternating {fault}"))
                .failure();
            assert_eq!(graph_size(&failure["input"]), size, "{failure:#}");
        }
    }
}

#[test]
fn programs_of_the_shrinking_challenge_reach_its_smallest_samples() {
    let (folder, pair) = (Folder::with_solutions(), "a = 1..10^9, b = 1..10^9");
    for (task, spec, smallest) in [
        ("lengthlist", "n = 1..100\nints(n, 0..1000)", "1\n900\n"),
        ("distinct", "n = 0..100\nints(n, -10^9..10^9)", "3\n0 1 2\n"),
        ("deletion", "n = 1..100\nints(n, -10^9..10^9)\ni = 0..n - 1", "2\n0 0\n0\n"),
        ("difference-zero", pair, "10 10\n"),
        ("difference-small", pair, "10 6\n"),
        ("difference-one", pair, "10 9\n"),
    ] {
        folder.write("task.spec", spec);
        for seed in 0..20 {
            let flags =
                format!("--spec task.spec --oracle true --fresh --seed {seed} --format json");
            let ran = folder.run(&format!("stress {flags} -- ./solutions challenge {task}"));
            assert_eq!(ran.failure()["input"], smallest, "{task}, seed {seed}");
        }
    }
}
