//! `slowtwin gen`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::flags::{self, SeedFlag};
use super::programs::{self, DEFAULT_LIMITS, SpecFile};
use super::{Error, Exit, files, output};
use crate::harness::Test;
use crate::problems::Scale;
use crate::program::{BruteForce, Limits};
use crate::spec::{Sizes, SpecProblem};
use crate::text::{parse_count, plural};
use crate::{Draw, NoAnswer, Problem};

const DEFAULT_FILES: u64 = 10;
const MOST_FILES: u64 = 1_000_000;
/// One test in this many of a spec has every size at its greatest.
const TESTS_A_FULL_ONE: u64 = 4;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  slowtwin gen knight --seed random
  slowtwin gen cses-1729 --out tests --cases 20 --large
  slowtwin gen --spec roads.spec --oracle sol.cpp --max-count 2e5 --out tests")]
pub(super) struct Args {
    /// A built-in problem
    #[arg(required_unless_present = "spec", conflicts_with_all = ["spec", "oracle", "max_count"])]
    problem: Option<String>,

    /// A description of your own problem's input
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,

    /// Write 01.in, 01.out, … into this folder [default: inputs to stdout, a blank line between]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// How many inputs [default: 10 with --out, else 1]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,

    /// A problem's large and boundary inputs; a spec's sizes as large as --max-count allows
    #[arg(long)]
    large: bool,

    /// The most that a spec's sizes get [default: 12]
    #[arg(long, value_name = "N", value_parser = programs::max_count)]
    max_count: Option<i64>,

    /// The program that writes a spec's answers
    #[arg(long, value_name = "COMMAND", requires = "out")]
    oracle: Option<String>,

    /// Wall-clock time for one answer
    #[arg(long, value_name = "SECONDS", value_parser = programs::seconds, default_value = "60")]
    time_limit: Duration,

    /// Replace files of the same names that hold something else
    #[arg(long, requires = "out")]
    force: bool,

    #[command(flatten)]
    seed: SeedFlag,
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    let seed = args.seed.resolve()?;
    let Some(path) = &args.spec else {
        let entry = flags::problem(args.problem.as_deref().unwrap_or_default())?;
        let scale = if args.large { Scale::Large } else { Scale::Small };
        let test = |case| {
            Ok(entry.test(&mut Draw::seeded(seed, entry.id(), case), scale, args.out.is_some()))
        };
        return write_tests(&args, test);
    };
    let file = SpecFile::read(path)?;
    let session = args.oracle.as_ref().map(|_| programs::start_session()).transpose()?;
    let limits = Limits { time: args.time_limit, memory_mib: 4 * DEFAULT_LIMITS.memory_mib };
    let oracle = args.oracle.as_ref().zip(session.as_ref());
    let oracle = oracle
        .map(|(command, session)| programs::prepare("--oracle", command, limits, session))
        .transpose()?;
    let max_count = args.max_count.unwrap_or(Sizes::DEFAULT_MAX_COUNT);
    file.say_what_is_capped(max_count);
    write_tests(&args, |case| {
        let problem = SpecProblem {
            spec: &file.spec,
            sizes: Sizes { max_count, full: args.large || case.is_multiple_of(TESTS_A_FULL_ONE) },
            oracle: &|input| BruteForce(oracle.as_ref()).answer(input),
            generator: None,
            mistake: OnceLock::new(),
        };
        let input = problem.generate(&mut Draw::seeded(seed, problem.name(), case));
        match problem.mistake.get() {
            Some(mistake) => Err(file.blame(mistake)),
            None => Ok(Test::new(&problem, &input, oracle.is_some())),
        }
    })
}

fn write_tests(args: &Args, test: impl Fn(u64) -> Result<Test, Error>) -> Result<Exit, Error> {
    let Some(folder) = &args.out else {
        let mut out = output::stream();
        for case in 0..args.cases.unwrap_or(1) {
            write!(out, "{}{}", if case == 0 { "" } else { "\n" }, test(case)?.input)?;
        }
        out.flush()?;
        return Ok(Exit::Holds);
    };
    let count = args.cases.unwrap_or(DEFAULT_FILES);
    if count > MOST_FILES {
        return Err(Error::usage(format!(
            "--cases: the limit with --out is {MOST_FILES}; ask for fewer"
        )));
    }
    fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
    let width = count.to_string().len().max(2);
    for case in 0..count {
        let Test { input, answer } = test(case)?;
        let path = folder.join(format!("{:0width$}.in", case + 1));
        let is_changing = fs::read(&path).is_ok_and(|old| old != input.as_bytes());
        write_file(&path, &input, args.force)?;
        if is_changing && answer.is_none() && path.with_extension("out").exists() {
            let name = files::name(&path.with_extension("out"));
            output::note(format_args!("warning: {name} answers the old input; pass --oracle"));
        }
        if let Some(answer) = answer {
            write_file(
                &path.with_extension("out"),
                &answer.map_err(|why| unanswered(&path, why))?,
                args.force,
            )?;
        }
    }
    let without = if args.spec.is_some() && args.oracle.is_none() {
        "; --oracle would add their answers"
    } else {
        ""
    };
    output::note(format_args!(
        "wrote {} to {}{without}",
        plural(count, "test"),
        files::name(folder)
    ));
    Ok(Exit::Holds)
}

/// A setter's own tests have these very names, so none is replaced unasked.
fn write_file(path: &Path, text: &str, force: bool) -> Result<(), Error> {
    if !force && fs::read(path).is_ok_and(|old| old != text.as_bytes()) {
        let name = files::name(path);
        return Err(Error::usage(format!(
            "{name} exists and differs; choose another --out, or pass --force"
        )));
    }
    fs::write(path, text).map_err(|error| files::unwritable(path, &error))
}

fn unanswered(input: &Path, why: NoAnswer) -> Error {
    let cause = match why {
        NoAnswer::Broke(reason) => reason,
        _ => "the oracle ran out of time; raise --time-limit, or lower --max-count".to_owned(),
    };
    Error::new(Exit::NoConclusion, format!("{} has no answer: {cause}", files::name(input)))
}
