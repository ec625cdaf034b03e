//! The harness's shrink passes, pointed at the inputs of a spec.
//!
//! Passes that cut come first, and tidying waits until they gain nothing.

mod dimension;
mod fit;
mod places;
mod rows;

use self::dimension::{Dimension, Orphans};
use self::places::{Place, places};
use super::model::{Items, Kind, Node, Role, Spec};
use super::problem::Sample;
use super::sample::{Block, Value};
use crate::Shrinker;
use crate::harness::{Renaming, Values, Vertices};

type Stage<'a> = &'a dyn Fn(&mut Shrinker<Sample>);
type Pass = fn(&Spec, &Place, &mut Shrinker<Sample>);

pub(super) fn shrink(spec: &Spec, shrinker: &mut Shrinker<Sample>) {
    let steps = shrinker.steps();
    let stages: [Stage; 4] = [
        &|shrinker| at_each(spec, is_size, delete, shrinker),
        &|shrinker| {
            at_each(spec, is_size, concentrate, shrinker);
            at_each(spec, is_size, merge, shrinker);
            at_each(spec, is_sequence, rows::join, shrinker);
        },
        &|shrinker| {
            at_each(spec, is_size, renumber, shrinker);
            shrinker.lower_all(&Numbers(spec));
            at_each(spec, is_sequence, rows::reorder, shrinker);
        },
        &|shrinker| shrinker.lower_thoroughly(&Numbers(spec)),
    ];
    for stage in stages {
        stage(shrinker);
        if shrinker.steps() > steps {
            return;
        }
    }
}

fn is_size(spec: &Spec, node: &Node) -> bool {
    node.integer().is_some_and(|(slot, _)| spec.role(slot) != Role::Plain)
}

fn is_sequence(_: &Spec, node: &Node) -> bool {
    match node {
        Node::Field(field) => matches!(field.kind, Kind::List { .. }),
        Node::Repeat(_) => true,
        Node::Require(_) => false,
    }
}

/// Runs a pass at each place of such a node, outer ones first, since they take inner ones with them.
fn at_each(
    spec: &Spec,
    wanted: fn(&Spec, &Node) -> bool,
    pass: Pass,
    shrinker: &mut Shrinker<Sample>,
) {
    let find = |shrinker: &Shrinker<Sample>| {
        places(spec, &shrinker.best().block, &|node| wanted(spec, node))
    };
    let mut all = find(shrinker);
    let mut next = 0;
    while next < all.len() && shrinker.affords(next) {
        let steps = shrinker.steps();
        pass(spec, &all[next], shrinker);
        if shrinker.steps() > steps {
            all = find(shrinker);
        }
        next += 1;
    }
}

fn delete(spec: &Spec, place: &Place, shrinker: &mut Shrinker<Sample>) {
    for orphans in [Orphans::Dropped, Orphans::Adopted] {
        shrinker.delete_vertices(&Dimension { spec, place, orphans });
    }
}

/// A sum that overflows needs all of its many small terms, or a few large ones: halves the
/// positions, and raises the values to make up for it.
fn concentrate(spec: &Spec, place: &Place, shrinker: &mut Shrinker<Sample>) {
    const FEW_POSITIONS: usize = 8;
    let (dimension, numbers) =
        (Dimension { spec, place, orphans: Orphans::Dropped }, Numbers(spec));
    let concentrated = |sample: &Sample| {
        let count = Some(dimension.count(sample)).filter(|&count| count > FEW_POSITIONS)?;
        let mut half = dimension.renamed(sample, &Renaming::keeping(count, |at| at < count / 2))?;
        numbers.each(&spec.body, &mut half.block, &mut |value| *value = value.saturating_mul(4));
        fit::fitted(spec, half.block)
    };
    while shrinker.attempt(concentrated) {}
}

fn merge(spec: &Spec, place: &Place, shrinker: &mut Shrinker<Sample>) {
    let dimension = Dimension { spec, place, orphans: Orphans::Dropped };
    if dimension.is_indexed(shrinker.best()) {
        shrinker.merge_vertices(&dimension);
    }
}

fn renumber(spec: &Spec, place: &Place, shrinker: &mut Shrinker<Sample>) {
    shrinker.renumber_vertices(&Dimension { spec, place, orphans: Orphans::Dropped });
}

/// The numbers that can change on their own: all but counts, fixed text and permutations.
struct Numbers<'a>(&'a Spec);

impl Numbers<'_> {
    fn each(&self, body: &[Node], block: &mut Block, visit: &mut dyn FnMut(&mut i64)) {
        for (node, value) in body.iter().zip(block) {
            match (node, value) {
                (Node::Repeat(repeat), Value::Rows(rows)) => {
                    rows.iter_mut().for_each(|row| self.each(&repeat.body, row, visit));
                }
                (Node::Field(field), value) => match (&field.kind, value) {
                    (Kind::Integer { slot, .. }, _) if self.0.role(*slot) == Role::Count => {}
                    (Kind::List { items: Items::Permutation, .. }, _) => {}
                    (Kind::OneOf(words), _) if words.len() == 1 => {}
                    (_, Value::One(value)) => visit(value),
                    (_, Value::List(list)) => list.iter_mut().for_each(&mut *visit),
                    (_, Value::Rows(_)) => {}
                },
                _ => {}
            }
        }
    }
}

impl Values<Sample> for Numbers<'_> {
    fn read(&self, sample: &Sample) -> Vec<i128> {
        let mut values = Vec::new();
        self.each(&self.0.body, &mut sample.block.clone(), &mut |value| {
            values.push((*value).into())
        });
        values
    }

    fn written(&self, sample: &Sample, values: &[i128]) -> Option<Sample> {
        let values: Vec<i64> =
            values.iter().map(|&value| value.try_into().ok()).collect::<Option<_>>()?;
        let (mut block, mut values) = (sample.block.clone(), values.into_iter());
        self.each(&self.0.body, &mut block, &mut |value| *value = values.next().unwrap_or(*value));
        Some(block.into())
    }
}
