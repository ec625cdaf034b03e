//! The flags of `stress`.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::Error;
use crate::cli::flags::{FormatFlag, PartFlags, SeedFlag};
use crate::cli::programs::{DEFAULT_LIMITS, max_count, seconds};
use crate::program::{Comparison, Generator, Limits};
use crate::report::Invocation;
use crate::text::{parse_count, quoted};

/// Generators and checkers are not under test, so a tight limit is not theirs.
pub(super) const LEAST_HELPER_TIME: Duration = Duration::from_secs(10);
const MOST_MEMORY_MIB: u64 = 1 << 24;

#[derive(Debug, clap::Args)]
#[command(
    override_usage = "slowtwin stress [OPTIONS] [PROBLEM] -- <COMMAND>...",
    after_help = "\
Examples:
  slowtwin stress alternating -- ./a.out
  slowtwin stress cses-1729 --time-limit 1 -- sol.cpp
  slowtwin stress --spec roads.spec --oracle ./brute -- ./fast
  slowtwin stress --spec roads.spec --oracle brute.py --input failing.txt -- sol.cpp
  slowtwin stress --gen 'gen.py {seed}' --oracle ./brute --checker ./check -- ./fast

Commands run with your rights and no shell. This is no sandbox."
)]
pub(in crate::cli) struct Args {
    /// A built-in problem; `slowtwin list` names them
    pub(super) problem: Option<String>,

    /// Taken only to say what is wrong with them.
    #[arg(hide = true)]
    stray: Vec<String>,

    /// Your program and its arguments, or a source file: .cpp, .c, .rs, .py, .java
    #[arg(last = true, value_name = "COMMAND")]
    pub(super) command: Vec<String>,

    /// A description of your own problem's input
    #[arg(long, value_name = "FILE")]
    pub(super) spec: Option<PathBuf>,

    /// Your brute force, whose answers count as right
    #[arg(long, value_name = "COMMAND")]
    pub(super) oracle: Option<String>,

    /// Your own generator; {seed} in it becomes a number
    #[arg(long = "gen", value_name = "COMMAND")]
    pub(super) generator: Option<String>,

    /// The most that a spec's sizes get [default: 12]
    #[arg(long, value_name = "N", value_parser = max_count, requires = "spec", conflicts_with = "generator")]
    pub(super) max_count: Option<i64>,

    /// How many inputs to generate [default: 2000]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub(super) cases: Option<u64>,

    /// Check and shrink this input, and no other
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shard", "case", "cases"])]
    pub(super) input: Option<PathBuf>,

    /// Leave out a built-in problem's large inputs, as for a brute force
    #[arg(long, requires = "problem")]
    pub(super) no_large: bool,

    /// Do not run the failures saved under .slowtwin/ first
    #[arg(long)]
    pub(super) fresh: bool,

    /// Wall-clock time for one run [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// The same for your brute force [default: the time limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    oracle_time_limit: Option<Duration>,

    /// Resident memory for one run [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<u64>,

    /// Compare bytes, not tokens: white space and letter case matter
    #[arg(long, conflicts_with_all = ["tolerance", "checker"])]
    exact: bool,

    /// Let numbers be off by this much, absolutely or relatively
    #[arg(long, value_name = "X", value_parser = tolerance, conflicts_with = "checker")]
    tolerance: Option<f64>,

    /// Judge by `COMMAND INPUT OUTPUT ANSWER`, with testlib's exit codes
    #[arg(long, value_name = "COMMAND")]
    pub(super) checker: Option<String>,

    #[command(flatten)]
    pub(super) seed: SeedFlag,
    #[command(flatten)]
    pub(super) part: PartFlags,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

impl Args {
    /// What clap's rules would word badly.
    pub(super) fn check(&self) -> Result<(), Error> {
        let has_inputs = self.spec.is_some() || self.generator.is_some() || self.input.is_some();
        let has_own_problem = self.spec.is_some()
            || self.generator.is_some()
            || self.oracle.is_some()
            || self.oracle_time_limit.is_some();
        let cause = match self {
            _ if self.command.is_empty() => "no program is named; put it last, after `--`",
            Self { problem: Some(name), .. } if name.ends_with(".spec") => {
                "a spec is no built-in problem; put --spec before it"
            }
            Self { problem: Some(name), .. } if has_own_problem => {
                return Err(Error::usage(format!(
                    "{} is read as a built-in problem, which cannot be used with --spec, --gen or \
                     an oracle; leave one out, or put quotes around a command of several words",
                    quoted(name)
                )));
            }
            _ if !self.stray.is_empty() => {
                "more than one word stands before `--`; name one problem, and your program after `--`"
            }
            Self { problem: Some(_), .. } => return Ok(()),
            _ if !has_inputs => "there are no inputs; name a problem, or give --spec or --gen",
            Self { oracle: None, checker: None, .. } => {
                "nothing gives the right answers; add --oracle 'COMMAND'"
            }
            Self { generator: Some(command), .. } if !command.contains(Generator::PLACEHOLDER) => {
                "--gen has no {seed}, so its inputs could not be repeated; write it like 'gen.py {seed}'"
            }
            _ => return Ok(()),
        };
        Err(Error::usage(cause))
    }

    /// A flag of ours after `--`, where it goes to the program.
    pub(super) fn misplaced_flag(&self) -> Option<&String> {
        const LIKELY: [&str; 7] =
            ["--cases", "--seed", "--time-limit", "--oracle", "--spec", "--input", "--format"];
        self.command.iter().find(|word| LIKELY.contains(&word.as_str()))
    }

    pub(super) fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(DEFAULT_LIMITS.time),
            memory_mib: self.memory_limit.unwrap_or(DEFAULT_LIMITS.memory_mib),
        }
    }

    pub(super) fn helper_limits(&self) -> Limits {
        let Limits { time, memory_mib } = self.limits();
        Limits {
            time: self.oracle_time_limit.unwrap_or(time),
            memory_mib: memory_mib.max(DEFAULT_LIMITS.memory_mib),
        }
    }

    pub(super) fn comparison(&self) -> Comparison {
        match (self.exact, self.tolerance) {
            (true, _) => Comparison::Exact,
            (false, Some(tolerance)) => Comparison::Tolerance(tolerance),
            (false, None) => Comparison::Tokens,
        }
    }

    pub(super) fn invocation(&self) -> Invocation {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let time = |limit: Option<Duration>| limit.map(|limit| limit.as_secs_f64().to_string());
        let valued = [
            ("--spec", path(&self.spec)),
            ("--gen", self.generator.clone()),
            ("--oracle", self.oracle.clone()),
            ("--checker", self.checker.clone()),
            ("--input", path(&self.input)),
            ("--max-count", self.max_count.map(|count| count.to_string())),
            ("--time-limit", time(self.time_limit)),
            ("--oracle-time-limit", time(self.oracle_time_limit)),
            ("--memory-limit", self.memory_limit.map(|limit| limit.to_string())),
            ("--tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
        ];
        let valued = valued
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten();
        let switches = [("--exact", self.exact), ("--no-large", self.no_large)];
        let switches = switches.into_iter().filter(|&(_, on)| on).map(|(flag, _)| flag.to_owned());
        let options = self.problem.iter().cloned().chain(valued).chain(switches).collect();
        Invocation { options, program: self.command.clone(), spec_digest: None }
    }
}

fn mebibytes(text: &str) -> Result<u64, String> {
    match parse_count(text)? {
        limit @ 1..=MOST_MEMORY_MIB => Ok(limit),
        _ => Err(format!("give from 1 to {MOST_MEMORY_MIB} MiB")),
    }
}

fn tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..f64::INFINITY).contains(tolerance));
    tolerance.ok_or_else(|| "give a number that is not negative, such as 1e-6".to_owned())
}
