//! `slowtwin list`.

use serde::Serialize;

use super::flags::{self, TextOrJson, TextOrJsonFlag};
use super::{Error, Exit, output};
use crate::harness::Twin;
use crate::problems::Entry;
use crate::report::json;
use crate::report::table::{Cell, Table};
use crate::text::{Reader, excerpt};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slowtwin list\n  slowtwin list alternating")]
pub(super) struct Args {
    /// The problem to describe [default: name them all]
    problem: Option<String>,

    #[command(flatten)]
    output: TextOrJsonFlag,
}

#[derive(Serialize)]
struct Listing {
    problems: Vec<Description>,
}

#[derive(Serialize)]
struct Description {
    name: &'static str,
    summary: &'static str,
    input: &'static str,
    answer: &'static str,
    limits: &'static str,
    oracle: &'static str,
    sample_input: &'static str,
    sample_answer: String,
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    let entries = flags::problems(args.problem.as_slice())?;
    let described = || entries.iter().map(|&entry| describe(entry)).collect::<Result<Vec<_>, _>>();
    output::print(&match (args.output.format, &args.problem) {
        (TextOrJson::Json, _) => json::render(&Listing { problems: described()? }),
        (TextOrJson::Text, Some(_)) => described()?.iter().map(statement).collect(),
        (TextOrJson::Text, None) => {
            let rows = entries.iter().map(|e| [e.id(), e.statement().summary].map(Cell::text));
            Table::new(["problem", "question"], rows).to_string()
        }
    })?;
    Ok(Exit::Holds)
}

fn describe(entry: &'static dyn Entry) -> Result<Description, Error> {
    let statement = entry.statement();
    let sample = entry.read(Reader::new(statement.sample.as_bytes())).map_err(Error::usage)?;
    Ok(Description {
        name: entry.id(),
        summary: statement.summary,
        input: statement.input,
        answer: statement.answer,
        limits: statement.limits,
        oracle: statement.oracle,
        sample_input: statement.sample,
        sample_answer: sample.answer(Twin::FastSolver).map_err(Error::usage)?,
    })
}

fn statement(description: &Description) -> String {
    let Description { name, summary, input, answer, limits, oracle, .. } = description;
    format!(
        "{name}: {summary}\n\nInput:  {input}\nAnswer: {answer}\nLimits: {limits}\nOracle: {oracle}\n\n\
         Sample input:\n{}Sample answer:\n{}",
        excerpt(description.sample_input),
        excerpt(&description.sample_answer),
    )
}
