//! After a size was lowered, cuts and clamps whatever no longer fits it.
//!
//! It need not succeed: the shrinker runs nothing on an input that is still not valid.

use crate::spec::model::{Items, Kind, Node, Spec};
use crate::spec::problem::Sample;
use crate::spec::sample::{Block, Value};

pub(super) fn fitted(spec: &Spec, mut sample: Block) -> Option<Sample> {
    fit(&spec.body, &mut sample, &mut spec.slots())?;
    Some(sample.into())
}

fn fit(body: &[Node], block: &mut Block, slots: &mut [i64]) -> Option<()> {
    for (node, value) in body.iter().zip(block) {
        match (node, value) {
            (Node::Repeat(repeat), Value::Rows(rows)) => {
                rows.truncate(repeat.rows.count(slots).ok()?.try_into().ok()?);
                rows.iter_mut().try_for_each(|row| fit(&repeat.body, row, slots))?;
            }
            (Node::Field(field), value) => match (&field.kind, value) {
                (Kind::Integer { slot, range }, Value::One(value)) => {
                    clamp(value, &range.eval(slots).ok()?);
                    slots[*slot] = *value;
                }
                (Kind::List { length, items }, Value::List(list)) => {
                    list.truncate(length.eval(slots).ok()?.try_into().ok()?);
                    fit_list(items, list, slots)?;
                }
                _ => {}
            },
            _ => {}
        }
    }
    Some(())
}

fn fit_list(items: &Items, list: &mut [i64], slots: &[i64]) -> Option<()> {
    if items.are_sorted() {
        list.sort_unstable();
    }
    if matches!(items, Items::Permutation) {
        let mut order: Vec<usize> = (0..list.len()).collect();
        order.sort_by_key(|&place| list[place]);
        order.into_iter().zip(1..).for_each(|(place, rank)| list[place] = rank);
    }
    let values = items.values(list.len() as i64, slots).ok()?;
    list.iter_mut().for_each(|value| clamp(value, &values));
    Some(())
}

fn clamp(value: &mut i64, range: &std::ops::RangeInclusive<i64>) {
    *value = (*value).min(*range.end()).max(*range.start());
}
