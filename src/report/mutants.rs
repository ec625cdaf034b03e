//! The document of `mutants`.

use serde::Serialize;

use super::table::{Cell, Table};
use super::{Document, Item};
use crate::text::{cut, plural};
use crate::{MutantReport, Verdict};

const LONGEST_INPUT: usize = 60;

#[derive(Debug, Serialize)]
pub(crate) struct Mutants {
    pub(crate) seed: u64,
    pub(crate) mutants: Vec<MutantReport>,
}

/// The cells for when a mutant died, and on what.
pub(super) fn death(mutant: &MutantReport) -> [Cell; 2] {
    let killed_at = match mutant.killed_at {
        Some(case) => Cell::Number(case),
        None => Cell::Judged(Verdict::Fail, "survived".to_owned()),
    };
    let input = mutant.input.as_deref().unwrap_or_default().trim_end().replace('\n', " / ");
    [killed_at, Cell::Text(cut(&input, LONGEST_INPUT))]
}

impl Document for Mutants {
    fn title(&self) -> &'static str {
        "mutants"
    }

    fn items(&self) -> Vec<Item> {
        let item = |mutant: &MutantReport| Item {
            name: format!("{}/{}", mutant.problem, mutant.name),
            verdict: if mutant.killed_at.is_some() { Verdict::Pass } else { Verdict::Fail },
            details: format!("survived: no case of seed {} caught it", self.seed),
        };
        self.mutants.iter().map(item).collect()
    }

    fn text(&self) -> String {
        let rows = self.mutants.iter().map(|mutant| {
            let [killed_at, input] = death(mutant);
            [Cell::text(&mutant.problem), Cell::text(&mutant.name), killed_at, input]
        });
        let table = Table::new(["problem", "mutant", "killed at case", "shrunk input"], rows);
        let killed = self.mutants.iter().filter(|mutant| mutant.killed_at.is_some()).count();
        let all = plural(self.mutants.len() as u64, "mutant");
        format!("{table}\n{}: {killed} of {all} killed (seed {})\n", self.verdict(), self.seed)
    }
}
