//! `slowtwin solve`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::flags::{self, TextOrJson, TextOrJsonFlag};
use super::{Error, Exit, files, output};
use crate::harness::Twin;
use crate::report::json;
use crate::text::Reader;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  echo 8 8  1 1  8 8 | slowtwin solve knight --explain
  slowtwin solve mod13 graph.txt --oracle")]
pub(super) struct Args {
    /// The problem; `slowtwin list PROBLEM` gives its format
    problem: String,

    /// The input [default: stdin]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,

    /// Answer with the slow twin
    #[arg(long)]
    oracle: bool,

    /// After the answer, show the fast solver's route or winning move
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    output: TextOrJsonFlag,
}

#[derive(Serialize)]
struct Solution<'a> {
    problem: &'a str,
    answer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    let entry = flags::problem(&args.problem)?;
    if args.file == Path::new("-") && io::stdin().is_terminal() {
        output::note("reading the input from the terminal; end it with Ctrl-D");
    }
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::usage(format!("{}: {cause}", files::name(&args.file)))
    };
    let instance = entry.read(Reader::new(files::open(&args.file)?)).map_err(|e| refuse(&e))?;
    if let Some(estimate) = instance.estimate().filter(|size| size.is_slow() && !args.oracle) {
        let (states, steps) = (estimate.states(), estimate.steps());
        output::note(format_args!(
            "warning: {states} states and up to {steps} steps; this may take a while"
        ));
    }
    let twin = if args.oracle { Twin::Oracle } else { Twin::FastSolver };
    let answer = instance.answer(twin).map_err(|e| refuse(&e))?;
    let explanation =
        args.explain.then(|| instance.explain()).transpose().map_err(|e| refuse(&e))?;
    output::print(&match args.output.format {
        TextOrJson::Text => format!("{answer}\n{}", explanation.unwrap_or_default()),
        TextOrJson::Json => json::render(&Solution { problem: entry.id(), answer, explanation }),
    })?;
    Ok(Exit::Holds)
}
