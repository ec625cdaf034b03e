//! `stress` and `gen` on built-in problems.

use crate::support::{Folder, SLOWTWIN, run};

const FAULTY: &str = "-- ./solutions alternating visited-per-vertex";

#[test]
fn a_failure_is_shown_whole_and_its_command_repeats_it() {
    let folder = Folder::with_solutions();
    let report = folder.run(&format!("stress alternating --seed 3 {FAULTY}")).exits(1).stdout;
    for part in [
        "input:\n    3 3 ",
        "expected (by the oracle):\n    2\n",
        "actual:\n    -1\n",
        "token 1 is `-1`, not `2`",
    ] {
        assert!(report.contains(part), "{report}");
    }
    let (_, repeat) = report.split_once("repeat with: slowtwin ").unwrap();
    assert_eq!(folder.run(repeat).exits(1).stdout, report);
    assert_eq!(
        folder.run(&format!("stress alternating --seed 3 --fresh --jobs 7 {FAULTY}")).stdout,
        report
    );
}

#[test]
fn saved_failures_run_first_and_stay() {
    let folder = Folder::with_solutions();
    let first = folder.run(&format!("stress alternating --format json {FAULTY}")).failure();
    let saved = folder.texts_in(".slowtwin/alternating");
    assert!(
        saved.len() == 2 && saved.contains(&first["input"].as_str().unwrap().to_owned()),
        "{saved:?}"
    );

    folder.write(".slowtwin/alternating/0.in", "no");
    let again = folder
        .run(&format!("stress alternating --cases 1 --format json {FAULTY}"))
        .notes("0.in does not fit")
        .failure();
    assert!(again["case"].is_null() && again["input"] == first["input"]);
    folder
        .run("stress alternating --cases 1 -- ./solutions alternating")
        .exits(0)
        .notes("3 saved failures");
    assert_eq!(folder.texts_in(".slowtwin/alternating").len(), 3);
}

#[test]
fn a_folder_that_cannot_be_written_costs_no_report() {
    let ran = Folder::new().write(".slowtwin", "a file").run("stress knight -- true");
    ran.exits(1).notes("cannot save the failure").prints("wrong-answer");
}

#[test]
fn a_given_input_is_checked_and_shrunk() {
    let folder = Folder::with_solutions();
    let path: String =
        (1..3000).map(|v| format!("{v} {} 0\n{} {} 1\n", v + 1, v + 1, v + 1)).collect();
    folder.write("long.txt", format!("3000 5998 1 3000\n{path}"));
    folder
        .run(&format!("stress alternating --input long.txt {FAULTY}"))
        .exits(1)
        .prints("input:\n    3 3 ");
    folder.run("stress alternating --input long.txt -- ./solutions alternating").exits(0);
    folder
        .write("bad.txt", "2 1 1 2\n1 5 0")
        .run(&format!("stress alternating --input bad.txt {FAULTY}"))
        .refuses("bad.txt: line 2");
}

#[test]
fn large_inputs_say_that_the_fast_solver_judged() {
    let folder = Folder::with_solutions();
    folder.write("p.sh", "head -n 3000 | ./solutions alternating");
    let ran = folder.run("stress alternating --cases 1000 --no-large -- sh p.sh");
    assert!(!ran.exits(0).stdout.contains("fast solver"));
    folder.run("stress alternating --case 320 -- true").exits(1).prints("expected (by the oracle)");
    folder
        .run("stress alternating --case 320 -- ./solutions alternating")
        .exits(0)
        .prints("1  judged by the fast solver");
}

#[test]
fn white_space_and_case_matter_only_under_exact() {
    let folder = Folder::new();
    folder.write("p.sh", r"printf 'YES \r\n'");
    folder.run("stress mod13 --case 0 -- sh p.sh").exits(0);
    folder
        .run("stress mod13 --case 0 --exact -- sh p.sh")
        .exits(1)
        .prints("line 1 is `YES \\r`, not `yes`");
}

#[test]
fn a_program_that_cannot_run_is_a_usage_error() {
    let folder = Folder::new();
    folder.run("stress knight -- ./missing").refuses("`./missing` does not exist");
    folder.run("stress knight -- missing.cpp").refuses("`missing.cpp` does not exist");
    folder.write("a.out", "").run("stress knight -- a.out").refuses("write `./a.out`");
    folder
        .write("bad.rs", "fn main() { oops }")
        .run("stress knight -- bad.rs")
        .refuses("does not compile");
    folder.write("script", "#!/no/such/shell\n");
    std::fs::set_permissions(
        folder.path("script"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    folder.run("stress knight -- ./script").refuses("cannot run `./script`");
    folder.run("stress knight -- echo '$(touch hacked)'").exits(1).prints("$(touch hacked)");
    assert!(!folder.path("hacked").exists());
}

#[test]
fn source_files_are_compiled_or_interpreted() {
    for (tool, file, source) in [
        ("rustc", "my sol.rs", "fn main() { println!(\"0\"); }"),
        ("cc", "sol.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); }"),
        ("c++", "-sol.cpp", "#include <cstdio>\nint main() { std::puts(\"0\"); }"),
        ("python3", "sol.py", "print(0)"),
        (
            "javac",
            "sol.java",
            "public class Main { public static void main(String[] a) { System.out.println(0); } }",
        ),
    ] {
        if std::process::Command::new(tool).arg("--version").output().is_err() {
            eprintln!("skipped {file}: {tool} is not installed");
            continue;
        }
        Folder::new()
            .write(file, source)
            .run(&format!("stress knight --cases 2 --time-limit 60 -- '{file}'"))
            .exits(0);
    }
}

#[test]
fn gen_writes_tests_that_solve_answers_alike() {
    let folder = Folder::new();
    folder.run("gen shortest-path --out t --cases 3").exits(0);
    for number in ["01", "02", "03"] {
        let answer = folder.run(&format!("solve shortest-path t/{number}.in --oracle")).stdout;
        assert_eq!(answer, folder.read(&format!("t/{number}.out")));
    }
    assert_eq!(run("gen shortest-path").stdout, folder.read("t/01.in"));
    folder.run("gen shortest-path --out t --seed 1").refuses("t/01.in exists and differs");
    folder.run("gen shortest-path --out t --seed 1 --large --cases 1 --force").exits(0);
    folder
        .run(&format!(
            "stress shortest-path --input t/01.in --time-limit 60 -- {SLOWTWIN} solve shortest-path"
        ))
        .exits(0);
}
