//! The arguments and exit codes of checkers and interactors, as testlib and ICPC packages have them.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::Leniency;
use crate::program::Execution;
use crate::stress::plan::Convention;
use crate::text::cut;

/// testlib's wrong answer, presentation error, dirt and unexpected end of file.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_FAIL: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const PACKAGE_ACCEPTED: i32 = 42;
const PACKAGE_REJECTED: i32 = 43;
const LONGEST_MESSAGE: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::stress) enum Decision {
    Accepted(Leniency),
    Rejected(String),
    /// The judge holds the answer or the input to be wrong, as when the output is better.
    BlamesJury(String),
    Broke(String),
}

/// The files of one judgement, in a folder that goes with them.
pub(in crate::stress) struct Files(TempDir);

impl Files {
    pub(in crate::stress) fn new(
        scratch: &Path,
        input: &str,
        output: &str,
        answer: &str,
    ) -> Result<Self, String> {
        let unwritable = |error| format!("cannot write the checker's files: {error}; check TMPDIR");
        let folder = tempfile::tempdir_in(scratch).map_err(unwritable)?;
        for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
            fs::write(folder.path().join(name), text).map_err(unwritable)?;
        }
        fs::create_dir(folder.path().join("feedback")).map_err(unwritable)?;
        Ok(Self(folder))
    }

    pub(in crate::stress) fn arguments(&self, convention: Convention) -> [OsString; 3] {
        let names = match convention {
            Convention::Testlib => ["input", "output", "answer"],
            Convention::Package => ["input", "answer", "feedback/"],
        };
        names.map(|name| self.0.path().join(name).into())
    }

    /// What a testlib interactor left for the checker.
    pub(in crate::stress) fn output(&self) -> String {
        self.read("output")
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap_or_default())
            .into_owned()
    }

    /// Its words, after a colon.
    fn message(&self, who: Role, run: &Execution) -> String {
        // An interactor's stdout was meant for the solution.
        let first_line = run.stdout.lines().next().filter(|_| who == Role::Checker);
        let first_line = first_line.unwrap_or_default().to_owned();
        let said = [self.read("feedback/judgemessage.txt"), run.stderr_tail(), first_line];
        let said = said.iter().map(|said| said.trim()).find(|said| !said.is_empty());
        // The folder's name is random, and a report must repeat.
        let folder = format!("{}/", self.0.path().display());
        said.map(|said| format!(": {}", cut(&said.replace(&folder, ""), LONGEST_MESSAGE)))
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::stress) enum Role {
    Checker,
    Interactor,
}

/// Reads the ending of a judge.
pub(in crate::stress) fn decision(
    who: Role,
    convention: Convention,
    run: &Execution,
    files: &Files,
) -> Decision {
    let said = files.message(who, run);
    let who = if who == Role::Checker { "the checker" } else { "the interactor" };
    let is_testlib = convention == Convention::Testlib;
    // `_pc(n)` exits with n, so only its words tell `_pc(0)` from a pass.
    let is_scored =
        run.exit_code() == Some(TESTLIB_POINTS) || run.stderr.starts_with("partially correct");
    let rejected = || Decision::Rejected(format!("{who} rejected it{said}"));
    match (run.exit_code(), run.trouble()) {
        _ if is_testlib && is_scored => {
            Decision::Rejected(format!("{who} gave a score, and scores are not supported{said}"))
        }
        (_, None) if is_testlib => Decision::Accepted(Leniency::default()),
        (Some(code), _) if is_testlib && TESTLIB_REJECTIONS.contains(&code) => rejected(),
        (Some(PACKAGE_ACCEPTED), _) if !is_testlib => Decision::Accepted(Leniency::default()),
        (Some(PACKAGE_REJECTED), _) if !is_testlib => rejected(),
        (_, None) => Decision::Broke(format!("{who} ended with exit code 0, not 42 or 43{said}")),
        (code, Some((_, how))) if code == Some(TESTLIB_FAIL) || (!is_testlib && code.is_some()) => {
            Decision::BlamesJury(format!("{who} {how}{said}"))
        }
        (_, Some((_, how))) => Decision::Broke(format!("{who} {how}{said}")),
    }
}
