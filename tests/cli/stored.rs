//! What users stored in format 1 opens in every later release. The samples never change.

use std::fs;

use serde_json::json;

use crate::support::{Folder, in_repository};

/// A folder with a copy of every sample.
fn samples() -> Folder {
    let folder = Folder::with_solutions();
    for entry in fs::read_dir(in_repository("tests/format-1")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[test]
fn a_report_serves_as_a_baseline() {
    samples().run("verify --cases 200 --baseline report.json").exits(0).prints("26 problems");
}

#[test]
fn shards_merge() {
    let folder = samples();
    let verified = folder.run("merge verify-shard-1.json verify-shard-2.json --format json").json();
    assert_eq!(verified["results"][0], folder.json("report.json")["results"][0]);
    let stressed = "merge stress-shard-1.json stress-shard-2.json";
    let failure = folder.run(&format!("{stressed} --format json")).failure();
    assert_eq!(failure, folder.json("stress-shard-1.json")["results"][0]["failure"]);
    folder.run(stressed).exits(1).prints("-- ./solutions alternating visited-per-vertex");
    folder
        .run("merge census-shard-1.json census-shard-2.json")
        .prints_only("period 45, moves 3,7,10\n");
}

#[test]
fn a_saved_failure_is_run_first() {
    let folder = samples();
    fs::create_dir_all(folder.path(".slowtwin/mod13")).unwrap();
    fs::rename(folder.path("failure.in"), folder.path(".slowtwin/mod13/0123456789abcdef.in"))
        .unwrap();
    let ran = folder.run("stress mod13 --cases 1 -- ./solutions mod13 simple-paths-only");
    ran.exits(1).prints("wrong-answer on a stored input");
}

#[test]
fn a_spec_takes_its_input_and_refuses_another() {
    let folder = samples();
    let check = "stress --spec every-form.spec --oracle true --input every-form.in -- true";
    folder.run(check).exits(0);
    folder.write("every-form.in", folder.read("every-form.in").replace("3 1 2", "3 1 1"));
    folder.run(check).refuses("line 3");
}

#[test]
fn rules_give_their_answers() {
    let folder = samples();
    let starts =
        |file| folder.run(&format!("explore {file} --format json")).json()["starts"].take();
    let game = starts("game.toml");
    assert_eq!((&game[0]["outcome"], &game[0]["plies"]), (&json!("lose"), &json!(2)));
    assert_eq!((&game[1]["outcome"], &game[1]["plies"]), (&json!("win"), &json!(1)));
    assert_eq!(starts("puzzle.toml")[0]["distance"], 7);
}

#[test]
fn claims_hold() {
    samples().run("claims claims.toml --all").exits(0).prints("3 of 3 claims held");
}

#[test]
fn a_newer_format_is_refused() {
    for (file, command) in [
        ("report.json", "verify --cases 200 --baseline report.json"),
        ("verify-shard-2.json", "merge verify-shard-1.json verify-shard-2.json"),
        ("census-shard-2.json", "merge census-shard-1.json census-shard-2.json"),
        ("every-form.spec", "gen --spec every-form.spec"),
        ("game.toml", "explore game.toml"),
        ("claims.toml", "claims claims.toml"),
    ] {
        let folder = samples();
        let newer = folder.read(file).replace("format = 1", "format = 2");
        folder.write(file, newer.replace("\"format\": 1", "\"format\": 2"));
        folder.run(command).notes(file).notes("format 2").refuses("upgrade slowtwin");
    }
}
