//! `--check`: a table against a b-file.

use std::path::PathBuf;

use serde::Serialize;

use crate::Verdict;
use crate::claims::games::{BFile, Comparison, Difference};
use crate::cli::flags::TextOrJson;
use crate::cli::{Error, Exit, files, output};
use crate::report::json;
use crate::text::plural;

#[derive(Debug, clap::Args)]
pub(super) struct CheckFlag {
    /// Compare with this b-file in place of printing, and name the first difference
    #[arg(long, value_name = "B-FILE")]
    check: Option<PathBuf>,
}

pub(super) struct Check {
    name: String,
    pub(super) file: BFile,
}

#[derive(Serialize)]
struct Checked {
    verdict: Verdict,
    #[serde(flatten)]
    comparison: Comparison,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
}

impl CheckFlag {
    /// Called before the table is computed, so that a bad file costs no wait.
    pub(super) fn read(&self) -> Result<Option<Check>, Error> {
        let Some(path) = &self.check else { return Ok(None) };
        let name = files::name(path);
        let file = BFile::parse(&files::read(path, files::STORED_FILE_BYTES)?);
        let file = file.map_err(|error| Error::usage(format!("{name}: {error}")))?;
        Ok(Some(Check { name, file }))
    }
}

impl Check {
    /// Prints the verdict on a table that ends at heap `to`, after any `count` of cold heaps.
    pub(super) fn report(
        &self,
        comparison: Comparison,
        to: u64,
        count: Option<u64>,
        format: TextOrJson,
    ) -> Result<Exit, Error> {
        let verdict = match comparison {
            Comparison { difference: Some(_), .. } => Verdict::Fail,
            Comparison { agreed: 0, .. } => Verdict::Inconclusive,
            _ => Verdict::Pass,
        };
        output::print(&match format {
            TextOrJson::Json => json::render(&Checked { verdict, comparison, count }),
            TextOrJson::Text => {
                let count = count.map(|count| format!("{count}\n")).unwrap_or_default();
                format!("{count}{verdict}: {}: {}\n", self.name, finding(&comparison, to))
            }
        })?;
        Ok(verdict.into())
    }
}

fn finding(comparison: &Comparison, to: u64) -> String {
    let &Comparison { terms, agreed, .. } = comparison;
    if let Some(Difference { line, index, expected, actual }) = &comparison.difference {
        let ours = actual.map_or(format!("no further cold heap up to {to}"), |n| n.to_string());
        return format!("line {line}: term {index} is {expected}, but the game has {ours}");
    }
    if terms == 0 {
        "it has no terms; give lines `index value`".to_owned()
    } else if agreed == 0 {
        format!("no term is about the heaps 0 to {to}; raise --to")
    } else if agreed == terms {
        format!("{} checked, none differs", plural(terms, "term"))
    } else {
        format!("{agreed} of {terms} terms checked, none differs; the rest are outside 0 to {to}")
    }
}
