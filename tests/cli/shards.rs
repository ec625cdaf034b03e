//! `--shard` and `merge`.

use std::process::Command;

use crate::support::{Folder, SLOWTWIN};

fn write_shards(folder: &Folder, command: &str, program: &str, count: u64) {
    for index in 1..=count {
        let ran = folder.run(&format!("{command} --shard {index}/{count} --format json {program}"));
        folder.write(&format!("{index}.json"), ran.stdout);
    }
}

#[test]
fn merged_shards_are_the_unsharded_run() {
    for (command, program, code) in [
        ("verify knight mod13 --cases 1000 --seed 2", "", 0),
        ("verify knight --cases 2", "", 0),
        ("stress alternating --cases 100", "-- ./solutions alternating", 0),
        ("stress shortest-path --cases 150 --fresh", "-- ./solutions shortest-path 32-bit-sums", 1),
    ] {
        let folder = Folder::with_solutions();
        write_shards(&folder, command, program, 3);
        for format in ["text", "json", "junit"] {
            let whole = folder.run(&format!("{command} --format {format} {program}")).exits(code);
            assert_eq!(
                folder
                    .run(&format!("merge 3.json 1.json 2.json --format {format}"))
                    .exits(code)
                    .stdout,
                whole.stdout
            );
        }
    }
}

#[test]
fn a_bad_set_of_shards_is_refused_by_name() {
    let folder = Folder::new();
    write_shards(&folder, "verify knight --cases 90", "", 3);
    folder.run("merge 1.json 3.json").refuses("shard 2/3 is missing");
    let second = folder.read("2.json");
    let merge = |text: &str| folder.write("x.json", text).run("merge 1.json x.json 3.json");
    merge(&folder.read("1.json")).refuses("shard 1/3 is doubled: 1.json and x.json");
    merge(&second[..second.len() / 2]).refuses("x.json: it is truncated");
    merge("").refuses("x.json: it is truncated");
    merge(&second.replace("\"cases\": 30", "\"cases\": 29"))
        .refuses("x.json: it holds 29 cases of knight, not 30");
    for (flags, cause) in [
        ("knight --cases 90 --seed 1 --shard 2/3", "x.json does not match 1.json: its seed"),
        ("knight --cases 91 --shard 2/3", "its case count"),
        ("digits --cases 90 --shard 2/3", "its problems"),
        ("knight --cases 90 --shard 2/4", "its shard count"),
        ("knight --cases 90", "x.json is no shard"),
    ] {
        merge(&folder.run(&format!("verify {flags} --format json")).stdout).refuses(cause);
    }
}

#[test]
fn gnu_parallel_resumes_a_killed_shard() {
    let version = Command::new("parallel").arg("--version").output();
    if !version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel")) {
        assert!(
            std::env::var_os("SLOWTWIN_REQUIRE_TOOLS").is_none(),
            "GNU parallel is not installed"
        );
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let folder = Folder::with_solutions();
    // The first time that shard 5 runs its program, that kills the slowtwin above it.
    folder.write(
        "p.sh",
        "if [ \"$SHARD\" = 5 ] && mkdir killed; then kill -KILL $PPID; fi; exec ./solutions mod13",
    );
    let job = format!(
        "SHARD={{}} {SLOWTWIN} stress mod13 --cases 240 --time-limit 60 --shard {{}}/8 --format json -- sh p.sh > {{}}.json"
    );
    let parallel = |flags: &[&str]| {
        let mut command = Command::new("parallel");
        command
            .args(flags)
            .args(["--joblog", "log", &job, ":::"])
            .args((1..=8).map(|n| n.to_string()));
        command
            .current_dir(folder.path(""))
            .env("TMPDIR", folder.path(""))
            .output()
            .unwrap()
            .status
            .code()
    };
    let merge = "merge 1.json 2.json 3.json 4.json 5.json 6.json 7.json 8.json";
    assert_eq!(parallel(&[]), Some(1));
    folder.run(merge).refuses("5.json: it is truncated");
    assert_eq!(parallel(&["--resume-failed"]), Some(0));
    assert_eq!(folder.read("log").lines().count(), 1 + 8 + 1);
    assert_eq!(
        folder.run(merge).exits(0).stdout,
        folder.run("stress mod13 --cases 240 --time-limit 60 -- sh p.sh").stdout
    );
}
