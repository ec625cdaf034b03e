//! `slowtwin mutants`.

use super::flags::{self, FormatFlag, SeedFlag};
use super::output::{self, Progress};
use super::{Error, Exit};
use crate::harness::Settings;
use crate::problems::Entry;
use crate::report::Mutants;
use crate::text::parse_count;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
A mutant is a solver with a fault that real programs have. Each must be caught.

Examples:
  slowtwin mutants
  slowtwin mutants mod13 --seed 7 --format json")]
pub(super) struct Args {
    /// The problems whose mutants to run [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Cases within which a mutant must die [default: as for `verify`]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,

    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    output: FormatFlag,
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    let entries = flags::problems(&args.problems)?;
    if args.cases == Some(0) {
        return Err(Error::new(Exit::NoConclusion, "no cases ran; raise --cases"));
    }
    output::present(&hunt(&entries, args.seed.resolve()?, args.cases), args.output.format)
}

pub(super) fn hunt(entries: &[&dyn Entry], seed: u64, cases: Option<u64>) -> Mutants {
    let progress = Progress::new();
    let settings = Settings { seed, cases, ..Settings::default() };
    let mutants = entries.iter().zip(0..).flat_map(|(entry, done)| {
        progress.begin(entry.id());
        progress.update(done, entries.len() as u64);
        entry.hunt_mutants(&settings)
    });
    Mutants { seed, mutants: mutants.collect() }
}
