//! A user's checker, with testlib's arguments and exit codes.

use std::ffi::OsString;
use std::fs;

use super::process::Ending;
use super::{Executable, Session};
use crate::harness::TextCase;

/// testlib's wrong answer, presentation error, dirt, points and unexpected end of file.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];

pub(crate) struct Checker<'a> {
    pub(crate) program: &'a Executable,
    pub(crate) session: &'a Session,
}

/// What a checker said of an output.
pub(super) enum Ruling {
    Accepted,
    Rejected(String),
}

impl Checker<'_> {
    /// Runs `checker INPUT OUTPUT ANSWER`. Fails if the checker itself does.
    pub(super) fn rule(&self, case: &TextCase, output: &str) -> Result<Ruling, String> {
        let unwritable = |error| format!("cannot write the checker's files: {error}");
        let folder = tempfile::tempdir_in(self.session.scratch()).map_err(unwritable)?;
        let mut arguments: Vec<OsString> = self.program.arguments.iter().map(Into::into).collect();
        let answer = format!("{}\n", case.expected);
        for (name, text) in [("input", case.input), ("output", output), ("answer", &answer)] {
            fs::write(folder.path().join(name), text).map_err(unwritable)?;
            arguments.push(folder.path().join(name).into());
        }
        let finished = self.program.run_with(&arguments, "")?;
        let Some((_, how)) = finished.trouble() else { return Ok(Ruling::Accepted) };
        let said =
            [finished.stderr_tail().as_str(), finished.stdout.lines().next().unwrap_or_default()]
                .into_iter()
                .find(|said| !said.is_empty())
                // The folder's name is random, and a report must repeat.
                .map(|said| {
                    format!(": {said}").replace(&format!("{}/", folder.path().display()), "")
                })
                .unwrap_or_default();
        match finished.ending {
            Ending::Exited(status)
                if status.code().is_some_and(|code| REJECTIONS.contains(&code)) =>
            {
                let is_the_oracles =
                    !output.trim().is_empty() && output.trim() == case.expected.trim();
                let doubt =
                    if is_the_oracles { ", though it is the oracle's own answer" } else { "" };
                Ok(Ruling::Rejected(format!("the checker rejected it{doubt}{said}")))
            }
            _ => Err(format!("the checker {how}{said}")),
        }
    }
}
