//! A spec with its names resolved.

use super::shape::Shape;
use crate::expr::{Condition, Error, Number, Range, Span};

#[derive(Debug)]
pub(crate) struct Spec {
    pub(super) body: Vec<Node>,
    /// The integers that have a name, by slot.
    pub(super) variables: Vec<Variable>,
}

#[derive(Debug)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) role: Role,
}

/// What an integer is used for. Those that are not plain are sizes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Plain,
    UpperBound,
    Count,
}

#[derive(Debug)]
pub(super) enum Node {
    Field(Field),
    Repeat(Repeat),
    Require(Condition),
}

#[derive(Debug)]
pub(super) struct Field {
    /// For messages, in backquotes.
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) ends_line: bool,
}

#[derive(Debug)]
pub(super) enum Kind {
    Integer {
        slot: usize,
        range: Range,
    },
    List {
        length: Number,
        items: Items,
    },
    /// Fixed text is a choice of one.
    OneOf(Vec<String>),
}

#[derive(Debug)]
pub(super) enum Items {
    Integers { range: Box<Range>, distinct: bool, sorted: bool },
    Permutation,
    Characters(Vec<char>),
}

/// A block that stands several times. For a graph, its first two fields are an edge's ends.
#[derive(Debug)]
pub(super) struct Repeat {
    pub(super) rows: Rows,
    pub(super) body: Vec<Node>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum Rows {
    Times(Number),
    Tree { vertices: Number, shape: Shape },
    Graph { vertices: Number, edges: Number, shape: Shape },
}

impl Rows {
    /// The expression that says how many rows there are; a tree has one fewer.
    pub(super) fn counter(&self) -> &Number {
        match self {
            Self::Times(count)
            | Self::Tree { vertices: count, .. }
            | Self::Graph { edges: count, .. } => count,
        }
    }

    pub(super) fn count(&self, values: &[i64]) -> Result<i64, Error> {
        let counter = self.counter().eval(values)?;
        Ok(counter.saturating_sub(matches!(self, Self::Tree { .. }).into()))
    }

    pub(super) fn graph(&self) -> Option<(&Number, Shape)> {
        match self {
            Self::Times(_) => None,
            Self::Tree { vertices, shape } | Self::Graph { vertices, shape, .. } => {
                Some((vertices, *shape))
            }
        }
    }
}

impl Node {
    /// The slot and range of an integer field.
    pub(super) fn integer(&self) -> Option<(usize, &Range)> {
        match self {
            Self::Field(Field { kind: Kind::Integer { slot, range }, .. }) => Some((*slot, range)),
            _ => None,
        }
    }
}

impl Spec {
    /// A place for the value of each variable.
    pub(super) fn slots(&self) -> Vec<i64> {
        vec![0; self.variables.len()]
    }

    pub(super) fn role(&self, slot: usize) -> Role {
        self.variables[slot].role
    }

    /// Whether this counts outermost blocks that have counts of their own, as `t` counts cases.
    pub(super) fn counts_cases(&self, slot: usize) -> bool {
        let is_count = |slot| self.role(slot) == Role::Count;
        let repeats_cases = |node: &Node| match node {
            Node::Repeat(Repeat { rows: Rows::Times(times), body, .. }) => {
                times.slots().any(|used| used == slot)
                    && body.iter().filter_map(Node::integer).any(|(inner, _)| is_count(inner))
            }
            _ => false,
        };
        is_count(slot) && self.body.iter().any(repeats_cases)
    }

    /// Such as "u = 3, v = 3".
    pub(super) fn describe(&self, slots: impl Iterator<Item = usize>, values: &[i64]) -> String {
        let each = slots.map(|slot| format!("{} = {}", self.variables[slot].name, values[slot]));
        each.collect::<Vec<_>>().join(", ")
    }
}
