//! The result of a census, and of its shards.

use serde::{Deserialize, Serialize};

use super::shards::{self, Label};
use super::{Document, Item};
use crate::Verdict;
use crate::harness::Shard;
use crate::solvers::games::heaps::{Census, LongestPeriod, Sequence};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CensusReport {
    /// `None` in a shard that has no sets.
    period: Option<u64>,
    moves: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    census: Option<Subject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Label>,
}

/// Which census a shard belongs to.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Subject {
    largest_move: u64,
    outcomes: bool,
}

impl CensusReport {
    pub(crate) fn whole(longest: Option<LongestPeriod>) -> Self {
        let period = longest.as_ref().map(|longest| longest.period);
        let moves = longest.map(|longest| longest.moves).unwrap_or_default();
        Self { period, moves, census: None, shard: None }
    }

    pub(crate) fn of_shard(
        longest: Option<LongestPeriod>,
        largest_move: u64,
        sequence: Sequence,
        shard: Shard,
    ) -> Self {
        let census = Some(Subject { largest_move, outcomes: sequence == Sequence::Outcomes });
        Self { census, shard: Some(Label::new(shard)), ..Self::whole(longest) }
    }

    /// The report of the whole run, from its shards and their files' names.
    pub(crate) fn merge(files: Vec<(String, Self)>) -> Result<Self, String> {
        let identity = |report: &Self| {
            let fields = |Subject { largest_move, outcomes }| {
                let sequence = if outcomes { "outcomes" } else { "nim-values" };
                vec![("largest move", largest_move.to_string()), ("sequence", sequence.to_owned())]
            };
            report.census.map(fields).unwrap_or_default()
        };
        let mut winners = Vec::new();
        for (name, report) in shards::in_order(files, |report| report.shard.as_ref(), identity)? {
            if !report.could_be_true() {
                return Err(format!("{name}: this is not a result of its shard; run that again"));
            }
            winners.extend(report.longest());
        }
        Ok(Self::whole(winners.into_iter().reduce(LongestPeriod::better)))
    }

    fn longest(&self) -> Option<LongestPeriod> {
        self.period.map(|period| LongestPeriod { period, moves: self.moves.clone() })
    }

    /// Whether a shard names one of its own sets, with that set's period.
    fn could_be_true(&self) -> bool {
        let (Some(subject), Some(label)) = (self.census, &self.shard) else { return false };
        let sequence = if subject.outcomes { Sequence::Outcomes } else { Sequence::NimValues };
        let Ok(census) = Census::new(subject.largest_move, sequence) else { return false };
        let sets = label.shard.range(census.sets());
        let Some(longest) = self.longest() else { return sets.is_empty() };
        let lesser = self.moves.iter().filter(|step| (1..subject.largest_move).contains(step));
        let number = lesser.fold(0, |number, step| number | 1 << (step - 1));
        sets.contains(&number) && census.search(number..number + 1, |_| {}) == Some(longest)
    }
}

impl Document for CensusReport {
    fn title(&self) -> &'static str {
        "game census"
    }

    fn items(&self) -> Vec<Item> {
        let name = self.text().trim_end().to_owned();
        vec![Item { name, verdict: Verdict::Pass, details: String::new() }]
    }

    fn text(&self) -> String {
        let part = |label: &Label| format!("shard {}/{}: ", label.shard.index, label.shard.count);
        let part = self.shard.as_ref().map(part).unwrap_or_default();
        let moves: Vec<String> = self.moves.iter().map(u64::to_string).collect();
        match self.period {
            Some(period) => format!("{part}period {period}, moves {}\n", moves.join(",")),
            None => format!("{part}no sets\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::json;
    use super::*;

    fn shards(largest: u64, sequence: Sequence, count: u64) -> Vec<(String, CensusReport)> {
        let census = Census::new(largest, sequence).unwrap();
        let stored = |index| {
            let shard = Shard { index, count };
            let longest = census.search(shard.range(census.sets()), |_| {});
            let text = json::render(&CensusReport::of_shard(longest, largest, sequence, shard));
            (format!("{index}.json"), json::open(&text, "a shard").unwrap())
        };
        (1..=count).rev().map(stored).collect()
    }

    #[test]
    fn shards_merge_into_the_whole_run_even_when_some_are_empty() {
        for (largest, count) in [(1, 3), (3, 9), (6, 5), (11, 1), (11, 7)] {
            let census = Census::new(largest, Sequence::Outcomes).unwrap();
            let whole = CensusReport::whole(census.search(0..census.sets(), |_| {}));
            let merged = CensusReport::merge(shards(largest, Sequence::Outcomes, count)).unwrap();
            assert_eq!(json::render(&merged), json::render(&whole));
        }
    }

    #[test]
    fn foreign_and_damaged_shards_are_refused() {
        let refusal = |damage: &dyn Fn(&mut CensusReport)| {
            let mut files = shards(10, Sequence::Outcomes, 2);
            damage(&mut files[0].1);
            CensusReport::merge(files).unwrap_err()
        };
        let of = |largest, sequence| shards(largest, sequence, 2).remove(0).1;
        assert!(refusal(&|shard| *shard = of(10, Sequence::NimValues)).contains("its sequence"));
        assert!(refusal(&|shard| *shard = of(9, Sequence::Outcomes)).contains("its largest move"));
        assert!(refusal(&|shard| shard.period = Some(999)).starts_with("2.json: this is not"));
        assert!(refusal(&|shard| shard.period = None).starts_with("2.json: this is not"));
        assert!(refusal(&|shard| shard.moves.push(0)).starts_with("2.json: this is not"));
    }
}
