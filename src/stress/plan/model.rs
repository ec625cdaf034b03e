//! A run, as it will be done.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::invocation::Invocation;
use super::options::Solution;
use super::typed_files::{RulesFile, SpecFile};
use crate::harness::Part;
use crate::problems::{Entry, Scale};
use crate::program::{Limits, Start};
use crate::spec::Sizes;
use crate::stress::judge::Comparison;

/// What stands for the seed in a generator's arguments.
pub(crate) const SEED_PLACEHOLDER: &str = "{seed}";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::stress) enum Mode {
    /// Saved failures, then seeded cases, in the user's folder.
    Stress,
    /// Every stage, within a duration, with each run in a folder of its own.
    Check,
}

/// What is known of the inputs' structure.
pub(in crate::stress) enum Format {
    Builtin(&'static dyn Entry),
    Spec(Box<SpecFile>),
    Unknown,
}

pub(in crate::stress) enum Oracle {
    Program(Helper),
    Rules(Box<RulesFile>),
}

/// Whose arguments and exit codes a helper follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::stress) enum Convention {
    Testlib,
    Package,
}

#[derive(Debug, Clone)]
pub(in crate::stress) struct Helper {
    /// The flag or folder that named it.
    pub(in crate::stress) role: &'static str,
    pub(in crate::stress) command: Vec<String>,
    pub(in crate::stress) convention: Convention,
}

/// How a test is judged. A package may say so for each group of tests.
#[derive(Debug, Clone, Default)]
pub(in crate::stress) struct TestRules {
    pub(in crate::stress) comparison: Comparison,
    pub(in crate::stress) checker_arguments: Vec<String>,
    /// For each of the plan's validators; none past the end.
    pub(in crate::stress) validator_arguments: Vec<Vec<String>>,
}

#[derive(Debug, Clone)]
pub(in crate::stress) struct SampleFile {
    pub(in crate::stress) input: PathBuf,
    pub(in crate::stress) answer: Option<PathBuf>,
    pub(in crate::stress) rules: Option<Arc<TestRules>>,
}

/// A package's way to get a time limit from its slowest accepted run.
#[derive(Debug, Clone, Copy)]
pub(in crate::stress) struct DerivedLimit {
    pub(in crate::stress) multiplier: f64,
    /// The limit is a multiple of this many seconds.
    pub(in crate::stress) resolution: f64,
}

pub(crate) struct Plan {
    pub(in crate::stress) mode: Mode,
    /// Where `.slowtwin` is; empty for the current folder.
    pub(in crate::stress) root: PathBuf,
    pub(crate) is_package: bool,

    pub(in crate::stress) format: Format,
    pub(in crate::stress) generator: Option<Helper>,
    /// The generator as it was typed, which names the folder of its saved failures.
    pub(in crate::stress) generator_line: String,
    pub(in crate::stress) validators: Vec<Helper>,
    /// The validators' arguments in each of a package's groups, the last and widest first.
    pub(in crate::stress) groups: Vec<Vec<Vec<String>>>,
    pub(in crate::stress) samples: Vec<SampleFile>,
    /// The one input to run, in place of all stages.
    pub(in crate::stress) input: Option<SampleFile>,
    pub(crate) seed: u64,
    pub(in crate::stress) cases: Option<u64>,
    pub(crate) part: Part,
    pub(in crate::stress) max_count: Option<i64>,
    pub(in crate::stress) largest: Scale,
    pub(in crate::stress) fresh: bool,

    pub(crate) solutions: Vec<Solution>,
    pub(in crate::stress) oracle: Option<Oracle>,
    /// All must accept.
    pub(in crate::stress) checkers: Vec<Helper>,
    pub(in crate::stress) interactor: Option<Helper>,
    pub(in crate::stress) rules: Arc<TestRules>,

    pub(crate) limits: Limits,
    pub(in crate::stress) derived_limit: Option<DerivedLimit>,
    pub(in crate::stress) oracle_time_limit: Option<Duration>,
    pub(in crate::stress) input_file: Option<String>,
    pub(in crate::stress) output_file: Option<String>,
    pub(in crate::stress) start: Start,
    pub(in crate::stress) sanitize: bool,
    pub(in crate::stress) shrink_time: Option<Duration>,
    pub(in crate::stress) duration: Duration,
    pub(in crate::stress) is_duration_stated: bool,
    pub(in crate::stress) write_tests: Option<PathBuf>,
    pub(in crate::stress) force: bool,

    pub(crate) invocation: Invocation,
    /// Whole messages, ready to print.
    pub(crate) warnings: Vec<String>,
    /// What the run leaves out, for its report.
    pub(in crate::stress) notes: Vec<String>,
    /// What keeps the run from being a pass.
    pub(in crate::stress) doubts: Vec<String>,
}

impl Plan {
    /// As reports name the problem.
    pub(in crate::stress) fn problem(&self) -> &str {
        match &self.format {
            Format::Builtin(entry) => entry.id(),
            Format::Spec(_) => "spec",
            Format::Unknown => "generated",
        }
    }

    pub(in crate::stress) fn spec(&self) -> Option<&SpecFile> {
        match &self.format {
            Format::Spec(file) => Some(file),
            Format::Builtin(_) | Format::Unknown => None,
        }
    }

    /// The most that a spec's sizes get in the seeded cases.
    pub(in crate::stress) fn cap(&self) -> i64 {
        self.max_count.unwrap_or(Sizes::DEFAULT_MAX_COUNT)
    }

    pub(in crate::stress) fn has_oracle(&self) -> bool {
        self.oracle.is_some() || matches!(self.format, Format::Builtin(_))
    }

    /// Whether an output can be judged with no answer beside it.
    pub(crate) fn has_judge(&self) -> bool {
        !self.checkers.is_empty() || self.interactor.is_some()
    }

    pub(in crate::stress) fn makes_inputs(&self) -> bool {
        self.generator.is_some() || !matches!(self.format, Format::Unknown)
    }

    pub(crate) fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether it runs all that it has, and not one input or one shard.
    pub(crate) fn is_whole(&self) -> bool {
        self.part == Part::Whole && self.input.is_none()
    }

    /// What one more file would add.
    pub(crate) fn advice(&self) -> Vec<&'static str> {
        let is_own = !matches!(self.format, Format::Builtin(_));
        let trusted = self.solutions.iter().filter(|one| one.expectation.is_trusted()).count();
        let has_answers = self.has_oracle() || self.has_judge() || trusted > 1 || self.is_package;
        let advice = [
            (
                is_own && self.spec().is_none(),
                "input.spec, to try inputs of every size up to the limits",
            ),
            (!has_answers, "a brute force such as brute.py, to compare the answers on new inputs"),
            (
                is_own && self.samples.is_empty() && self.interactor.is_none(),
                "samples such as 1.in and 1.out, to hold all programs to the statement",
            ),
        ];
        advice.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words).collect()
    }
}
