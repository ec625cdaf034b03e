//! Runs the program on an example or on rules given as text.

use std::io::Write;
use std::process::Command;

use serde_json::Value;
use tempfile::NamedTempFile;

pub(super) struct Ran {
    pub(super) code: Option<i32>,
    pub(super) out: String,
    pub(super) err: String,
}

pub(super) fn run(path: &str, flags: &[&str]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slowtwin"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["explore", path]).args(flags);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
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
    let ran = run(path, &[flags, &["--format", "json"]].concat());
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

/// The starts of an answer in which the oracle has checked every one.
pub(super) fn starts(path: &str, flags: &[&str]) -> Vec<Value> {
    let document = json(path, flags);
    assert_eq!(document["format"], 1);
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
