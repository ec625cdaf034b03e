//! Passes over the rows of a repeat, and the items of a list.

use super::fit::fitted;
use super::places::Place;
use crate::Shrinker;
use crate::spec::model::{Node, Role, Spec};
use crate::spec::problem::Sample;
use crate::spec::sample::{Block, Value};

fn length(spec: &Spec, place: &Place, sample: &Sample) -> usize {
    match place.site(spec, &sample.block).map(|site| &site.block[place.node]) {
        Some(Value::List(list)) => list.len(),
        Some(Value::Rows(rows)) => rows.len(),
        _ => 0,
    }
}

fn changed(
    spec: &Spec,
    place: &Place,
    sample: &Sample,
    change: impl Fn(&mut Value),
) -> Option<Sample> {
    let mut block = sample.block.clone();
    change(&mut place.site_mut(spec, &mut block)?.block[place.node]);
    Some(block.into())
}

pub(super) fn reorder(spec: &Spec, place: &Place, shrinker: &mut Shrinker<Sample>) {
    shrinker.attempt(|sample| {
        changed(spec, place, sample, |value| match value {
            Value::List(list) => list.sort_by_key(|value| (value.unsigned_abs(), *value < 0)),
            Value::Rows(rows) => {
                rows.sort_by_cached_key(|row| row.iter().map(Value::one).collect::<Vec<_>>())
            }
            Value::One(_) => {}
        })
    });
    shrinker.swap_neighbours(length(spec, place, shrinker.best()), |sample, at| {
        changed(spec, place, sample, |value| match value {
            Value::List(list) => list.swap(at, at + 1),
            Value::Rows(rows) => rows.swap(at, at + 1),
            Value::One(_) => {}
        })
    });
}

/// Joins two neighbouring rows that hold lists of their own into one row with longer lists.
pub(super) fn join(spec: &Spec, place: &Place, shrinker: &mut Shrinker<Sample>) {
    let Some(Node::Repeat(repeat)) =
        place.site(spec, &shrinker.best().block).map(|site| &site.body[place.node])
    else {
        return;
    };
    let is_count =
        |node: &Node| node.integer().is_some_and(|(slot, _)| spec.role(slot) == Role::Count);
    let rows = length(spec, place, shrinker.best());
    if !repeat.body.iter().any(is_count) || !shrinker.affords(rows) {
        return;
    }
    let append = |first: &mut Block, second: Block| {
        for ((node, first), second) in repeat.body.iter().zip(first).zip(second) {
            match (first, second) {
                (Value::One(count), Value::One(more)) if is_count(node) => {
                    *count = count.saturating_add(more)
                }
                (Value::List(list), Value::List(more)) => list.extend(more),
                (Value::Rows(rows), Value::Rows(more)) => rows.extend(more),
                _ => {}
            }
        }
    };
    for second in (1..rows).rev() {
        shrinker.attempt(|sample| {
            let mut block = sample.block.clone();
            let Value::Rows(rows) = &mut place.site_mut(spec, &mut block)?.block[place.node] else {
                return None;
            };
            let removed = (second < rows.len()).then(|| rows.remove(second))?;
            append(&mut rows[second - 1], removed);
            place.lower_count(spec, &mut block, repeat.rows.counter().slots().next()?, 1)?;
            fitted(spec, block)
        });
    }
}
