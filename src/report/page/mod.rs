//! The verification report: one list of blocks, written as Markdown and as HTML.

mod html;
mod markdown;
mod pictures;

pub(crate) use pictures::{Picture, draw_all};

use super::table::{Cell, Table};
use super::{Claims, Document, Mutants, Runs, mutants, statistics, worst};
use crate::claims::Figure;
use crate::text::plural;
use crate::{Report, Verdict};

/// Stands in every file of the report, so that a later run replaces no file but its own.
pub(crate) const MARK: &str = "<!-- Written by `slowtwin report`; edits will be lost. -->";
const TITLE: &str = "slowtwin verification report";

enum Block<'a> {
    Section(&'static str),
    Subsection(&'a str),
    Paragraph(String),
    Table(Table),
    Pictures(&'a [Picture]),
}

/// One file of the report.
pub(crate) struct File {
    /// From the report's folder.
    pub(crate) path: String,
    pub(crate) text: String,
}

/// All that the report tells of.
pub(crate) struct Findings {
    pub(crate) claims: Claims,
    pub(crate) runs: Runs,
    pub(crate) mutants: Mutants,
    pub(crate) pictures: Vec<Picture>,
}

impl Findings {
    pub(crate) fn verdict(&self) -> Verdict {
        worst([self.claims.verdict(), self.runs.verdict(), self.mutants.verdict()])
    }

    pub(crate) fn files(&self) -> Vec<File> {
        let blocks = self.blocks();
        let pages = [
            File { path: "verification.md".to_owned(), text: markdown::render(&blocks) },
            File { path: "verification.html".to_owned(), text: html::render(&blocks) },
        ];
        let plots = (self.pictures.iter())
            .map(|picture| File { path: picture.path(), text: format!("{}{MARK}\n", picture.svg) });
        pages.into_iter().chain(plots).collect()
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let mut blocks = vec![
            Block::Paragraph(format!(
                "Every figure on this page was measured with seed {}, and comes out the same on \
                 every machine.",
                self.runs.seed
            )),
            Block::Table(self.summary()),
            Block::Section("Pictures"),
            Block::Pictures(&self.pictures),
            Block::Section("Claims"),
            Block::Table(self.claims_table()),
        ];
        if !self.claims.left_out.is_empty() {
            let slow = self.claims.left_out.join(", ");
            blocks.push(Block::Paragraph(format!("Slow, and measured only under --all: {slow}.")));
        }
        blocks.extend([
            Block::Section("Problems"),
            Block::Paragraph(
                "A label names a kind of case, and its floor is the least count that lets the run \
                 pass. A mutant is a solver with a planted fault, which some case must catch."
                    .to_owned(),
            ),
            Block::Table(self.runs.table()),
        ]);
        blocks.extend(self.runs.results.iter().flat_map(|result| self.problem(result)));
        blocks
    }

    fn summary(&self) -> Table {
        let rows = [
            summary_row("claims that hold", &self.claims),
            summary_row("solvers that agree with their oracles", &self.runs),
            summary_row("mutants killed", &self.mutants),
        ];
        Table::new(["check", "verdict", "count", "out of"], rows)
    }

    fn claims_table(&self) -> Table {
        let rows = self.claims.claims.iter().map(|claim| {
            [
                Cell::text(&claim.id),
                Cell::verdict(claim.verdict),
                Cell::text(&claim.expected),
                Cell::Text(claim.measured.as_ref().map_or("none".to_owned(), Figure::to_string)),
                Cell::text(&claim.statement),
                Cell::text(&claim.source),
            ]
        });
        Table::new(["claim", "verdict", "claimed", "measured", "statement", "source"], rows)
    }

    fn problem<'a>(&self, result: &'a Report) -> [Block<'a>; 4] {
        let own = self.mutants.mutants.iter().filter(|mutant| mutant.problem == result.problem);
        let deaths = own.map(|mutant| {
            let [killed_at, input] = mutants::death(mutant);
            [Cell::text(&mutant.name), killed_at, input]
        });
        let mut summary = format!(
            "{} compared, {} of them random. Checked in full: {}.",
            plural(result.cases, "case"),
            result.statistics.random_cases,
            statistics::tiny_scope(&result.statistics)
        );
        if result.verdict != Verdict::Pass {
            summary += &format!(" {}", self.runs.details(result).trim_end().replace('\n', " / "));
        }
        [
            Block::Subsection(&result.problem),
            Block::Paragraph(summary),
            Block::Table(statistics::labels(&result.statistics)),
            Block::Table(Table::new(["mutant", "killed at case", "shrunk input"], deaths)),
        ]
    }
}

fn summary_row(check: &str, document: &impl Document) -> [Cell; 4] {
    let items = document.items();
    let passed = items.iter().filter(|item| item.verdict == Verdict::Pass).count();
    let [passed, all] = [passed, items.len()].map(|count| Cell::Number(count as u64));
    [Cell::text(check), Cell::verdict(document.verdict()), passed, all]
}
