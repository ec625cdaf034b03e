//! Runs the program on an example or on rules given as text.

use std::io::Write;
use std::process::Command;

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::support::{Ran, SLOWTWIN, in_repository};

pub(super) fn run(path: &str, flags: &[&str]) -> Ran {
    let mut command = Command::new(SLOWTWIN);
    command.current_dir(in_repository("")).args(["explore", path]).args(flags);
    Ran::of(command, "")
}

pub(super) fn example(name: &str) -> String {
    format!("examples/rules/{name}.toml")
}

/// A rules file that lasts as long as this value.
pub(super) struct Saved(NamedTempFile);

impl Saved {
    pub(super) fn new(rules: impl AsRef<[u8]>) -> Saved {
        let mut file = NamedTempFile::with_suffix(".toml").unwrap();
        file.write_all(rules.as_ref()).unwrap();
        Saved(file)
    }

    pub(super) fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

pub(super) fn json(path: &str, flags: &[&str]) -> Value {
    run(path, &[flags, &["--format", "json"]].concat()).exits(0).json()
}

/// The starts of an answer in which the oracle has checked every one.
pub(super) fn starts(path: &str, flags: &[&str]) -> Vec<Value> {
    let document = json(path, flags);
    assert_eq!(document["oracle"]["checked"], document["oracle"]["starts"], "{path}");
    document["starts"].as_array().unwrap().clone()
}

/// `W3`, `L0` or `D`.
pub(super) fn label(start: &Value) -> String {
    match (start["outcome"].as_str().unwrap(), start["plies"].as_u64()) {
        ("win", Some(plies)) => format!("W{plies}"),
        ("lose", Some(plies)) => format!("L{plies}"),
        ("draw", None) => "D".to_owned(),
        _ => panic!("no label: {start}"),
    }
}

pub(super) fn labels(path: &str) -> String {
    starts(path, &[]).iter().map(label).collect::<Vec<_>>().join(" ")
}
