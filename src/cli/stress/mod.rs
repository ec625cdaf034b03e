//! `slowtwin stress`.

mod args;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

pub(super) use args::Args;

use super::output::{self, Progress};
use super::programs::{SpecFile, prepare, start_session};
use super::{Error, Exit, files, flags};
use crate::harness::{self, Given, Part, Settings, hash_bytes};
use crate::problems::{Entry, FIRST_LARGE_CASE, Scale};
use crate::program::{
    BruteForce, Checker, Executable, Generated, Generator, Judging, Limits, SavedFailures, Session,
    Subject,
};
use crate::report::{Command, Invocation, Runs};
use crate::spec::{Sizes, SpecProblem};
use crate::text::InputError;
use crate::{Report, Verdict};

const DEFAULT_CASES: u64 = 2000;
const SHRINK_BUDGET: u64 = 3000;

/// Where the inputs and the right answers come from.
enum Source {
    Builtin(&'static dyn Entry),
    Spec(SpecFile),
    /// A generator or a given input, and nothing known of their format.
    Opaque,
}

struct Programs {
    subject: Executable,
    oracle: Option<Executable>,
    generator: Option<Executable>,
    checker: Option<Executable>,
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    args.check()?;
    if let Some(flag) = args.misplaced_flag() {
        output::note(format_args!("warning: {flag} stands after `--`, so it goes to your program"));
    }
    let source = match (&args.problem, &args.spec) {
        (Some(name), _) => Source::Builtin(flags::problem(name)?),
        (None, Some(path)) => Source::Spec(SpecFile::read(path)?),
        (None, None) => Source::Opaque,
    };
    let (seed, part) = (args.seed.resolve()?, args.part.part());
    let session = start_session()?;
    let programs = Programs::prepare(&args, &session)?;
    let report =
        Stress { args: &args, source: &source, programs: &programs, session: &session, seed }
            .run()?;
    if let Some(cause) = programs.start_failure() {
        return Err(Error::usage(cause));
    }
    if report.skipped > 0 && programs.oracle.is_some() && report.verdict != Verdict::Fail {
        output::note(
            "hint: the oracle ran out of time; lower --max-count, or raise --oracle-time-limit",
        );
    }
    let is_short = report.cases <= FIRST_LARGE_CASE && part == Part::Whole && args.input.is_none();
    if is_short && args.problem.is_some() && !args.no_large && report.verdict == Verdict::Pass {
        output::note(format_args!(
            "note: no large input ran; they begin at case {FIRST_LARGE_CASE}"
        ));
    }
    let spec_digest = if let Source::Spec(file) = &source { Some(file.digest()) } else { None };
    let invocation = Invocation { spec_digest, ..args.invocation() };
    let runs = Runs::new(Command::Stress, invocation, seed, part, vec![report]);
    output::present(&runs, args.output.format)
}

impl Programs {
    fn prepare(args: &Args, session: &Session) -> Result<Self, Error> {
        let (limits, helper_limits) = (args.limits(), args.helper_limits());
        let helper = |flag, command: &Option<String>, limits: Limits| {
            command.as_ref().map(|command| prepare(flag, command, limits, session)).transpose()
        };
        let patient =
            Limits { time: helper_limits.time.max(args::LEAST_HELPER_TIME), ..helper_limits };
        Ok(Self {
            subject: Executable::prepare(&args.command, limits, session).map_err(Error::usage)?,
            oracle: helper("--oracle", &args.oracle, helper_limits)?,
            generator: helper("--gen", &args.generator, patient)?,
            checker: helper("--checker", &args.checker, patient)?,
        })
    }

    fn start_failure(&self) -> Option<&str> {
        let helpers = [&self.oracle, &self.generator, &self.checker].into_iter().flatten();
        helpers.chain([&self.subject]).find_map(Executable::start_failure)
    }
}

struct Stress<'a> {
    args: &'a Args,
    source: &'a Source,
    programs: &'a Programs,
    session: &'a Session,
    seed: u64,
}

impl Stress<'_> {
    fn run(&self) -> Result<Report, Error> {
        let Self { args, programs, seed, .. } = *self;
        let saved = SavedFailures::of(&self.folder_name());
        let input = args
            .input
            .as_deref()
            .map(|path| files::read(path, files::STORED_FILE_BYTES))
            .transpose()?;
        // A shard must not depend on what another shard has saved meanwhile.
        let replays = input.is_none() && !args.fresh && args.part.part() == Part::Whole;
        let (replayed, texts) = if replays { read_saved(&saved) } else { Default::default() };

        let progress = Progress::new();
        let settings = Settings {
            seed,
            cases: Some(args.cases.unwrap_or(DEFAULT_CASES)),
            part: args.part.part(),
            shrink_budget: SHRINK_BUDGET,
            skips_are_slow: programs.oracle.is_some(),
            progress: &|done, total| progress.update(done, total),
        };
        let subject = Subject {
            program: &programs.subject,
            judging: match &programs.checker {
                Some(program) => Judging::Checker(Checker { program, session: self.session }),
                None => Judging::Compare(args.comparison()),
            },
            saved: &saved,
            replayed: &replayed,
            note: &|line| progress.note(line),
            last_saved: Mutex::default(),
        };
        progress.begin("running cases");
        self.drive(&subject, input.as_deref().map_or(Given::Saved(&texts), Given::Only), &settings)
    }

    fn drive(&self, subject: &Subject, given: Given, settings: &Settings) -> Result<Report, Error> {
        let oracle = BruteForce(self.programs.oracle.as_ref());
        let generator =
            self.programs.generator.as_ref().map(|program| Generator { program, seed: self.seed });
        let misread = |error: InputError| {
            let name = files::name(self.args.input.as_deref().unwrap_or(Path::new("-")));
            Error::usage(format!("{name}: {error}"))
        };
        match self.source {
            Source::Builtin(entry) => {
                let largest = if self.args.no_large { Scale::Small } else { Scale::Large };
                entry.stress(subject, given, largest, settings).map_err(misread)
            }
            Source::Opaque => {
                Ok(harness::stress(&Generated { generator, oracle }, subject, given, settings)
                    .map_err(misread)?
                    .report)
            }
            Source::Spec(file) => {
                let max_count = self.args.max_count.unwrap_or(Sizes::DEFAULT_MAX_COUNT);
                if generator.is_none() && self.args.input.is_none() {
                    file.say_what_is_capped(max_count);
                }
                let generate = generator.map(|generator| move |case| generator.input(case));
                let problem = SpecProblem {
                    spec: &file.spec,
                    sizes: Sizes { max_count, full: false },
                    oracle: &|input| oracle.answer(input),
                    generator: generate.as_ref().map(|generate| generate as _),
                    mistake: OnceLock::new(),
                };
                let report =
                    harness::stress(&problem, subject, given, settings).map_err(misread)?.report;
                match problem.mistake.get() {
                    Some(mistake) if report.failure.is_none() => Err(file.blame(mistake)),
                    _ => Ok(report),
                }
            }
        }
    }

    /// Failures are kept apart by what makes the inputs, not by the program under test.
    fn folder_name(&self) -> String {
        match (self.source, &self.args.spec) {
            (Source::Builtin(entry), _) => entry.id().to_owned(),
            (_, Some(path)) => format!("spec-{}", path.file_stem().unwrap_or_default().display()),
            (_, None) => {
                let generator = self.args.generator.as_deref().unwrap_or_default();
                format!("gen-{:016x}", hash_bytes(generator.as_bytes()))
            }
        }
    }
}

/// The files that could be read, and their texts. The rest are named in a warning.
fn read_saved(saved: &SavedFailures) -> (Vec<PathBuf>, Vec<String>) {
    let listed = saved.list().unwrap_or_else(|error| {
        output::note(format_args!("warning: cannot list {}: {error}", files::name(saved.folder())));
        Vec::new()
    });
    let read = |path: PathBuf| match files::read(&path, files::STORED_FILE_BYTES) {
        Ok(text) => Some((path, text)),
        Err(_) => {
            output::note(format_args!(
                "warning: {} cannot be read and was not run",
                files::name(&path)
            ));
            None
        }
    };
    let (paths, texts): (Vec<_>, Vec<_>) = listed.into_iter().filter_map(read).unzip();
    if !paths.is_empty() {
        let (count, folder) =
            (crate::text::plural(paths.len() as u64, "saved failure"), saved.folder());
        output::note(format_args!("running {count} from {} first", files::name(folder)));
    }
    (paths, texts)
}
