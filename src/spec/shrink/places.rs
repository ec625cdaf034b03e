//! Addresses of values inside an input.

use crate::spec::model::{Node, Spec};
use crate::spec::sample::{Block, Value};

/// A node of one particular block.
#[derive(Debug, Clone)]
pub(super) struct Place {
    /// From the top down to that block.
    path: Vec<Turn>,
    pub(super) node: usize,
}

#[derive(Debug, Clone, Copy)]
struct Turn {
    node: usize,
    row: usize,
}

/// Every place of a wanted node, the outermost first.
pub(super) fn places(spec: &Spec, sample: &Block, wanted: &dyn Fn(&Node) -> bool) -> Vec<Place> {
    let mut found = Vec::new();
    collect(&spec.body, sample, wanted, &mut Vec::new(), &mut found);
    found.sort_by_key(|place| place.path.len());
    found
}

fn collect(
    body: &[Node],
    block: &Block,
    wanted: &dyn Fn(&Node) -> bool,
    path: &mut Vec<Turn>,
    found: &mut Vec<Place>,
) {
    for (index, (node, value)) in body.iter().zip(block).enumerate() {
        if wanted(node) {
            found.push(Place { path: path.clone(), node: index });
        }
        if let (Node::Repeat(repeat), Value::Rows(rows)) = (node, value) {
            for (row, block) in rows.iter().enumerate() {
                path.push(Turn { node: index, row });
                collect(&repeat.body, block, wanted, path, found);
                path.pop();
            }
        }
    }
}

/// A place's block, with the values of the names that are known there.
pub(super) struct Site<'a, B> {
    pub(super) body: &'a [Node],
    pub(super) block: B,
    pub(super) slots: Vec<i64>,
}

impl Place {
    pub(super) fn site<'a, 'b>(
        &self,
        spec: &'a Spec,
        sample: &'b Block,
    ) -> Option<Site<'a, &'b Block>> {
        let mut site = Site { body: &spec.body[..], block: sample, slots: spec.slots() };
        for turn in self.path.iter().map(Some).chain([None]) {
            for (node, value) in site.body.iter().zip(site.block) {
                node.integer().inspect(|&(slot, _)| site.slots[slot] = value.one());
            }
            let Some(turn) = turn else { break };
            let (Node::Repeat(repeat), Value::Rows(rows)) =
                (&site.body[turn.node], &site.block[turn.node])
            else {
                return None;
            };
            (site.body, site.block) = (&repeat.body, rows.get(turn.row)?);
        }
        Some(site)
    }

    pub(super) fn site_mut<'a, 'b>(
        &self,
        spec: &'a Spec,
        sample: &'b mut Block,
    ) -> Option<Site<'a, &'b mut Block>> {
        let Site { body, slots, .. } = self.site(spec, sample)?;
        let block =
            self.path.iter().try_fold(sample, |block, turn| match &mut block[turn.node] {
                Value::Rows(rows) => rows.get_mut(turn.row),
                _ => None,
            })?;
        Some(Site { body, block, slots })
    }

    /// Lowers a count that is declared in this place's block or one around it.
    pub(super) fn lower_count(
        &self,
        spec: &Spec,
        sample: &mut Block,
        slot: usize,
        by: i64,
    ) -> Option<()> {
        (0..=self.path.len()).rev().find_map(|depth| {
            let site = Self { path: self.path[..depth].into(), node: 0 }.site_mut(spec, sample)?;
            lower_declared(site.body, site.block, slot, by)
        })
    }
}

/// Lowers a count, if this very block declares it.
pub(super) fn lower_declared(body: &[Node], block: &mut Block, slot: usize, by: i64) -> Option<()> {
    let node = body
        .iter()
        .position(|node| node.integer().is_some_and(|(declared, _)| declared == slot))?;
    block[node] = Value::One(block[node].one().checked_sub(by)?);
    Some(())
}
