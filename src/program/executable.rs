//! A command that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use rustix::fs::{Access, access};

use super::process::{self, Finished};
use super::{Limits, Session, source};
use crate::text::quoted;

/// A program with its arguments and limits.
pub(crate) struct Executable {
    /// As the user wrote it.
    name: String,
    /// The program's file, and whatever an interpreter needs before the user's arguments.
    launch: Vec<OsString>,
    pub(super) arguments: Vec<String>,
    limits: Limits,
    start_failure: OnceLock<String>,
}

impl Executable {
    /// Finds the program of a command; a source file is compiled, or given its interpreter.
    pub(crate) fn prepare(
        words: &[String],
        limits: Limits,
        session: &Session,
    ) -> Result<Self, String> {
        let (name, arguments) =
            words.split_first().ok_or("the command is empty; name a program")?;
        check_script(name, arguments)?;
        let launch = match source::launch(Path::new(name), session) {
            Some(launch) => launch?,
            None => vec![locate(name)?.into()],
        };
        let start_failure = OnceLock::new();
        Ok(Self { name: name.clone(), launch, arguments: arguments.into(), limits, start_failure })
    }

    /// Why it could not be started, if that ever happened. That is the user's to mend.
    pub(crate) fn start_failure(&self) -> Option<&str> {
        self.start_failure.get().map(String::as_str)
    }

    pub(super) fn run(&self, input: &str) -> Result<Finished, String> {
        self.run_with(&self.arguments, input)
    }

    pub(super) fn run_with(
        &self,
        arguments: &[impl AsRef<OsStr>],
        input: &str,
    ) -> Result<Finished, String> {
        let mut command = Command::new(&self.launch[0]);
        process::run(command.args(&self.launch[1..]).args(arguments), input, self.limits).map_err(
            |error| {
                let cure =
                    "it must be a program for this machine, or a script whose #! line names one";
                let message = format!("cannot run {}: {error}; {cure}", quoted(&self.name));
                self.start_failure.get_or_init(|| message).clone()
            },
        )
    }
}

/// Two slips that would otherwise read as a missing file and as a crash.
fn check_script(name: &str, arguments: &[String]) -> Result<(), String> {
    let is_missing = |file: &str| !Path::new(file).exists();
    let is_python = ["python", "pypy"].iter().any(|start| name.starts_with(start));
    match (name.split_once(' '), arguments.first()) {
        (Some((first, _)), _) if is_missing(name) && locate(first).is_ok() => {
            Err(format!("{} is one word; leave out the quotes around it", quoted(name)))
        }
        (_, Some(script)) if is_python && script.ends_with(".py") && is_missing(script) => {
            Err(format!("the file {} does not exist; check the path", quoted(script)))
        }
        _ => Ok(()),
    }
}

/// The file that a shell would run for this name.
pub(super) fn locate(name: &str) -> Result<PathBuf, String> {
    let is_runnable = |path: &Path| path.is_file() && access(path, Access::EXEC_OK).is_ok();
    let (given, shown) = (Path::new(name), format!("`{name}`"));
    if name.contains('/') {
        return match (is_runnable(given), given.exists()) {
            (true, _) => Ok(given.to_owned()),
            (false, true) => {
                Err(format!("{shown} is not executable; name a program, or `chmod +x` it"))
            }
            (false, false) => {
                Err(format!("the program {shown} does not exist; build it, or check the path"))
            }
        };
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found =
        std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|p| is_runnable(p));
    found.ok_or_else(|| match given.is_file() {
        true => format!("the program {shown} is not on PATH; for the file here, write `./{name}`"),
        false => format!("the program {shown} is not on PATH; install it, or give its path"),
    })
}
