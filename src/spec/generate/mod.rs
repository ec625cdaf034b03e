//! Draws an input of a spec, in time linear in its size.
//!
//! Nodes are drawn in order. At a dead end, such as a `require` that fails, the block goes back to
//! a name that the dead end depends on, and draws on from there. All waste has one budget.

mod graphs;
mod numbers;

use self::numbers::Numbers;
use super::MOST_TOKENS;
use super::feasibility::too_large;
use super::model::{Field, Items, Kind, Node, Repeat, Role, Spec};
use super::sample::{Block, Value};
use super::shape::Ends;
use crate::Draw;
use crate::expr::{Error, Span};

const MOST_WASTED_TOKENS: u64 = 4_000_000;
/// Going back to the latest name is cheap and keeps the sizes, so it comes first.
const TRIES_AT_THE_LATEST_NAME: u32 = 40;
/// After this many, a row blames the names outside it.
const TRIES_A_ROW: u32 = 3000;

/// Below this, sharing the maximum among rows would leave each too small to show a fault.
const LEAST_SHARED_COUNT: i64 = Sizes::DEFAULT_MAX_COUNT.pow(2);

/// How large the sizes get.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sizes {
    pub(crate) max_count: i64,
    /// Whether each is as large as it may be.
    pub(crate) full: bool,
}

impl Sizes {
    pub(crate) const DEFAULT_MAX_COUNT: i64 = 12;
}

enum Stop {
    /// Other values of these slots may get past it.
    DeadEnd {
        span: Span,
        obstacle: Obstacle,
        slots: Vec<usize>,
    },
    Mistake(Error),
}

#[derive(Clone, Copy)]
enum Obstacle {
    Require,
    EmptyRange,
    NegativeCount,
    TooFewValues,
    NoSuchGraph,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Mistake(error)
    }
}

fn dead_end<T>(
    obstacle: Obstacle,
    span: Span,
    slots: impl Iterator<Item = usize>,
) -> Result<T, Stop> {
    Err(Stop::DeadEnd { span, obstacle, slots: slots.collect() })
}

impl Spec {
    pub(super) fn generate(&self, sizes: Sizes, draw: &mut Draw) -> Result<Block, Error> {
        let numbers = Numbers::new(self.variables.len(), draw);
        let slots = self.slots();
        let mut drawing =
            Drawing { spec: self, draw, numbers, slots, sizes, sharers: 1, tokens: 0, wasted: 0 };
        drawing.block(&self.body, None, u32::MAX, false).map_err(|stop| match stop {
            Stop::Mistake(error) => error,
            Stop::DeadEnd { span, obstacle, slots } => drawing.explain(span, obstacle, &slots),
        })
    }
}

struct Drawing<'a, 'd> {
    spec: &'a Spec,
    draw: &'a mut Draw<'d>,
    numbers: Numbers,
    slots: Vec<i64>,
    sizes: Sizes,
    /// How often the current block stands in the input. Its counts share the maximum.
    sharers: i64,
    tokens: u64,
    wasted: u64,
}

impl Drawing<'_, '_> {
    /// `ends` are the planned values of an edge's first two fields. `stuck`: an outer block is retrying.
    fn block(
        &mut self,
        body: &[Node],
        ends: Option<Ends>,
        most_tries: u32,
        stuck: bool,
    ) -> Result<Block, Stop> {
        let mut block = Vec::with_capacity(body.len());
        let mut tries = 0;
        while let Some(node) = body.get(block.len()) {
            let planned = ends.and_then(|ends| graphs::planned_end(ends, block.len(), tries));
            let before = self.tokens;
            let stop = match self.node(node, planned, stuck || tries > 0) {
                Ok(value) => {
                    block.push(value);
                    continue;
                }
                Err(stop) => stop,
            };
            let Stop::DeadEnd { slots, .. } = &stop else { return Err(stop) };
            let is_blamed =
                |node: &Node| node.integer().is_some_and(|(slot, _)| slots.contains(&slot));
            let back_to = match body[..block.len()].iter().rposition(is_blamed) {
                Some(latest) if tries < TRIES_AT_THE_LATEST_NAME && ends.is_none() => latest,
                // Even a name that it does not use may bound one that it does.
                Some(_) => 0,
                None if most_tries == u32::MAX => 0,
                None => return Err(stop),
            };
            let dropped = block.drain(back_to..).map(|value| tokens(&value)).sum::<u64>();
            self.wasted += self.tokens - before + dropped + 1;
            self.tokens = before.saturating_sub(dropped);
            tries += 1;
            if tries >= most_tries || self.wasted > MOST_WASTED_TOKENS {
                return Err(stop);
            }
        }
        Ok(block)
    }

    fn node(&mut self, node: &Node, planned: Option<i64>, stuck: bool) -> Result<Value, Stop> {
        self.tokens += 1;
        match node {
            Node::Require(condition) if condition.holds(&self.slots)? => Ok(Value::One(0)),
            Node::Require(condition) => {
                dead_end(Obstacle::Require, condition.span(), condition.slots())
            }
            Node::Repeat(repeat) => self.rows(repeat, stuck).map(Value::Rows),
            Node::Field(Field { kind: Kind::OneOf(words), .. }) => {
                Ok(Value::One(self.draw.int(0..=words.len() as i64 - 1)))
            }
            Node::Field(Field { kind: Kind::List { length, items }, .. }) => {
                let count = length.eval(&self.slots)?;
                self.check_count(count, length)?;
                self.tokens += count as u64;
                let values = items.values(count, &self.slots)?;
                let exist = (i128::from(*values.end()) - i128::from(*values.start()) + 1).max(0);
                if let Items::Integers { range, distinct, .. } = items
                    && exist < if *distinct { count } else { count.min(1) }.into()
                {
                    let obstacle =
                        if exist == 0 { Obstacle::EmptyRange } else { Obstacle::TooFewValues };
                    return dead_end(
                        obstacle,
                        range.span(),
                        length.slots().chain(range.lo.slots()).chain(range.hi.slots()),
                    );
                }
                Ok(Value::List(self.numbers.list(count as usize, values, items, self.draw)))
            }
            Node::Field(Field { kind: Kind::Integer { slot, range }, .. }) => {
                let (low, high) = range.eval(&self.slots)?.into_inner();
                if low > high {
                    return dead_end(
                        Obstacle::EmptyRange,
                        range.span(),
                        range.lo.slots().chain(range.hi.slots()),
                    );
                }
                let planned = planned.filter(|value| (low..=high).contains(value));
                self.slots[*slot] =
                    planned.unwrap_or_else(|| self.integer(*slot, low, high, stuck));
                Ok(Value::One(self.slots[*slot]))
            }
        }
    }

    fn integer(&mut self, slot: usize, low: i64, high: i64, stuck: bool) -> i64 {
        let (role, Sizes { max_count, full }) = (self.spec.role(slot), self.sizes);
        let cap = match role {
            Role::Plain => high,
            Role::UpperBound => max_count,
            Role::Count if max_count >= LEAST_SHARED_COUNT => max_count / self.sharers,
            Role::Count => (max_count / self.sharers).max(max_count.min(Sizes::DEFAULT_MAX_COUNT)),
        };
        let allowed = low..=cap.clamp(low, high);
        // One huge case and many tiny ones catch different faults.
        if max_count >= LEAST_SHARED_COUNT && !stuck && self.spec.counts_cases(slot) {
            let between = self.draw.any_magnitude(allowed.clone());
            return self.draw.pick(&[low.max(1).min(*allowed.end()), between, *allowed.end()]);
        }
        // A bound that is itself an index, or far below zero, is better drawn as a value.
        let is_value =
            role == Role::Plain || (role == Role::UpperBound && (self.sharers > 1 || low < 0));
        match (is_value, stuck) {
            (true, _) => self.numbers.integer(slot, allowed, stuck, self.draw),
            (false, true) if self.draw.one_in(3) => self.draw.any_magnitude(allowed),
            (false, true) => self.draw.int(allowed),
            (false, false) if full => *allowed.end(),
            (false, false) => self.draw.sized(allowed.clone()).max(self.draw.sized(allowed)),
        }
    }

    fn rows(&mut self, repeat: &Repeat, stuck: bool) -> Result<Vec<Block>, Stop> {
        let (count, counter) = (repeat.rows.count(&self.slots)?, repeat.rows.counter());
        self.check_count(count, counter)?;
        let mut blamed: Vec<_> = counter.slots().collect();
        let mut edges = Vec::new();
        if let Some((vertices, shape)) = repeat.rows.graph() {
            blamed.extend(vertices.slots());
            let vertices = vertices.eval(&self.slots)?;
            if !(shape.fewest_edges(vertices)..=shape.most_edges(vertices)).contains(&count) {
                return dead_end(Obstacle::NoSuchGraph, repeat.span.clone(), blamed.into_iter());
            }
            edges = graphs::edges(vertices, count as usize, shape, self.draw);
        }
        let outer = self.sharers;
        self.sharers = outer.saturating_mul(count.max(1));
        let row = |row| {
            self.check_count(count - row, counter)?;
            self.block(
                &repeat.body,
                edges.get(row as usize).copied(),
                TRIES_A_ROW,
                stuck && outer > 1,
            )
        };
        let rows = (0..count).map(row).collect::<Result<Vec<_>, _>>();
        self.sharers = outer;
        let rows = rows?;
        // A `require` may have moved some ends off the plan.
        let as_planned =
            rows.iter().zip(&edges).all(|(row, &ends)| super::sample::ends(row) == ends);
        if !as_planned && repeat.check_shape(&rows, &self.slots).is_err() {
            return dead_end(Obstacle::NoSuchGraph, repeat.span.clone(), blamed.into_iter());
        }
        Ok(rows)
    }

    fn check_count(&self, count: i64, counter: &crate::expr::Number) -> Result<(), Stop> {
        match u64::try_from(count) {
            Err(_) => dead_end(Obstacle::NegativeCount, counter.span(), counter.slots()),
            Ok(count) if self.tokens.saturating_add(count) > MOST_TOKENS => {
                Err(too_large(counter.span()).into())
            }
            Ok(_) => Ok(()),
        }
    }

    fn explain(&self, span: Span, obstacle: Obstacle, slots: &[usize]) -> Error {
        let cause = match obstacle {
            Obstacle::Require => "no input was found that satisfies this `require`",
            Obstacle::EmptyRange => "this range was empty on every try",
            Obstacle::NegativeCount => "this count was negative on every try",
            Obstacle::TooFewValues => {
                "on every try, more distinct values were asked for than this range has"
            }
            Obstacle::NoSuchGraph => "no such graph was found with that many vertices and edges",
        };
        let values = self.spec.describe(slots.iter().copied(), &self.slots);
        let last = if values.is_empty() { values } else { format!("; the last try had {values}") };
        let mut cure = "let the ranges say it, as in `r = l..n`".to_owned();
        if !self.spec.capped_names(self.sizes.max_count).is_empty() {
            cure += &format!(
                "; or raise --max-count, which keeps sizes at {} or less",
                self.sizes.max_count
            );
        }
        Error::new(span, format!("{cause}{last}"), cure)
    }
}

fn tokens(value: &Value) -> u64 {
    1 + match value {
        Value::One(_) => 0,
        Value::List(list) => list.len() as u64,
        Value::Rows(rows) => rows.iter().flatten().map(tokens).sum(),
    }
}
