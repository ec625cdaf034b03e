//! One problem's statistics as tables.

use super::table::{Cell, Table};
use crate::{Statistics, Verdict};

const LONGEST_BAR: u128 = 40;

pub(super) fn tiny_scope(statistics: &Statistics) -> String {
    let Statistics { tiny_cases, tiny_inputs, .. } = statistics;
    match &statistics.tiny_scope {
        None => "none".to_owned(),
        Some(scope) if tiny_cases == tiny_inputs => scope.clone(),
        Some(scope) => format!("{tiny_cases} of {tiny_inputs}: {scope}"),
    }
}

pub(super) fn labels(statistics: &Statistics) -> Table {
    let rows = statistics.labels.iter().map(|(label, &cases)| {
        let floor = match statistics.required(label) {
            Some(floor) if cases < floor => Cell::Judged(Verdict::Inconclusive, floor.to_string()),
            Some(floor) => Cell::Number(floor),
            None => Cell::text(""),
        };
        [Cell::text(label), Cell::Number(cases), floor]
    });
    Table::new(["label", "cases", "floor"], rows)
}

pub(super) fn text(statistics: &Statistics) -> String {
    let maxima =
        statistics.maxima.iter().map(|(name, &most)| [Cell::text(name), Cell::Number(most)]);
    let mut tables = vec![labels(statistics), Table::new(["measure", "greatest"], maxima)];
    for (name, buckets) in &statistics.histograms {
        let most = u128::from(buckets.values().copied().max().unwrap_or(1).max(1));
        let rows = buckets.iter().map(|(&least, &cases)| {
            let bar = "#".repeat((u128::from(cases) * LONGEST_BAR).div_ceil(most) as usize);
            [Cell::text(name), Cell::Number(least), Cell::Number(cases), Cell::Text(bar)]
        });
        tables.push(Table::new(["histogram", "from", "cases", "share"], rows));
    }
    tables.iter().filter(|table| !table.rows.is_empty()).map(|table| format!("\n{table}")).collect()
}
