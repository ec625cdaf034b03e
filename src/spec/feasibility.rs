//! What can be told of a spec from the intervals of its names alone, before anything is drawn.

use super::MOST_TOKENS;
use super::model::{Items, Kind, Node, Repeat, Role, Rows, Spec};
use crate::expr::{Error, Interval, Number, Range, Span};

impl Spec {
    /// Refuses a part that no input can have. What passes may still fail when it is drawn.
    pub(super) fn check_feasible(&self) -> Result<(), Error> {
        fewest_tokens(&self.body, &mut vec![Interval::ALL; self.variables.len()]).map(drop)
    }

    /// The names that `--max-count` keeps below their real limit.
    pub(crate) fn capped_names(&self, max_count: i64) -> Vec<&str> {
        let mut capped = Vec::new();
        self.cap(
            &self.body,
            max_count,
            &mut vec![Interval::ALL; self.variables.len()],
            &mut capped,
        );
        capped
    }

    fn cap<'a>(
        &'a self,
        body: &[Node],
        max_count: i64,
        slots: &mut [Interval],
        capped: &mut Vec<&'a str>,
    ) {
        for node in body {
            if let Node::Repeat(repeat) = node {
                self.cap(&repeat.body, max_count, slots, capped);
            } else if let Some((slot, range)) = node.integer() {
                let (low, high) = (range.lo.bounds(slots), range.hi.bounds(slots).hi);
                let mut top = high;
                if self.role(slot) != Role::Plain {
                    top = high.min(max_count.max(low.hi));
                    if high > max_count.max(low.lo) {
                        capped.push(&self.variables[slot].name);
                    }
                }
                slots[slot] = Interval { lo: low.lo, hi: top.max(low.lo) };
            }
        }
    }
}

pub(super) fn too_large(span: Span) -> Error {
    let cause =
        format!("the input would have more than {MOST_TOKENS} numbers, words and characters");
    Error::new(span, cause, "lower this count's least value, or --max-count")
}

/// Checks a block, and gives a lower bound of its size.
fn fewest_tokens(body: &[Node], slots: &mut [Interval]) -> Result<u64, Error> {
    let mut total = 0;
    for node in body {
        let (tokens, span) = match node {
            Node::Require(condition) if condition.may_hold(slots) => continue,
            Node::Require(condition) => {
                let cause = format!("nothing satisfies `{}`", condition.text());
                return Err(Error::new(
                    condition.span(),
                    cause,
                    "widen the ranges of its names, or drop it",
                ));
            }
            Node::Repeat(repeat) => {
                let rows = fewest_rows(repeat, slots)?;
                (
                    rows.saturating_mul(fewest_tokens(&repeat.body, slots)?.max(1)),
                    repeat.span.clone(),
                )
            }
            Node::Field(field) => match &field.kind {
                Kind::Integer { slot, range } => {
                    slots[*slot] = values(range, slots)?;
                    (1, range.span())
                }
                Kind::List { length, items } => {
                    (shortest_list(length, items, slots)?, length.span())
                }
                Kind::OneOf(_) => (1, 0..0),
            },
        };
        total = tokens.saturating_add(total);
        if total > MOST_TOKENS {
            return Err(too_large(span));
        }
    }
    Ok(total)
}

fn values(range: &Range, slots: &[Interval]) -> Result<Interval, Error> {
    // With no names in it, an overflow is certain, and is the better message.
    for end in [&range.lo, &range.hi].into_iter().filter(|end| end.slots().next().is_none()) {
        end.eval(&[])?;
    }
    let (lo, hi) = (range.lo.bounds(slots).lo, range.hi.bounds(slots).hi);
    if lo > hi {
        let cause =
            format!("the range is empty: it starts at {lo} or more, and ends at {hi} or less");
        return Err(Error::new(range.span(), cause, "put the lower end first"));
    }
    Ok(Interval { lo, hi })
}

fn counts(count: &Number, least: i64, slots: &[Interval]) -> Result<Interval, Error> {
    let Interval { lo, hi } = count.bounds(slots);
    if hi < least {
        return Err(Error::new(
            count.span(),
            format!("this count is always below {least}"),
            "raise it",
        ));
    }
    Ok(Interval { lo: lo.max(least), hi })
}

fn shortest_list(length: &Number, items: &Items, slots: &[Interval]) -> Result<u64, Error> {
    let shortest = counts(length, 0, slots)?.lo;
    if let Items::Integers { range, distinct, .. } = items {
        let Interval { lo, hi } = values(range, slots)?;
        let exist = i128::from(hi) - i128::from(lo) + 1;
        if *distinct && i128::from(shortest) > exist {
            let cause = format!(
                "{shortest} or more distinct values are asked for, but the range has {exist}"
            );
            return Err(Error::new(range.span(), cause, "widen the range, or shorten the list"));
        }
    }
    Ok(shortest as u64)
}

fn fewest_rows(repeat: &Repeat, slots: &[Interval]) -> Result<u64, Error> {
    let (vertices, edges, shape) = match &repeat.rows {
        Rows::Times(count) => return Ok(counts(count, 0, slots)?.lo as u64),
        Rows::Tree { vertices, .. } => return Ok(counts(vertices, 1, slots)?.lo as u64 - 1),
        Rows::Graph { vertices, edges, shape } => {
            (counts(vertices, 1, slots)?, counts(edges, 0, slots)?, shape)
        }
    };
    let (fewest, most) = (shape.fewest_edges(vertices.lo), shape.most_edges(vertices.hi));
    let cause = if edges.lo > most {
        format!(
            "{} or more edges are asked for, but such a graph on {} vertices has at most {most}",
            edges.lo, vertices.hi
        )
    } else if edges.hi < fewest {
        format!(
            "a connected graph on {} vertices needs {fewest} edges, but at most {} are allowed",
            vertices.lo, edges.hi
        )
    } else {
        return Ok(edges.lo as u64);
    };
    Err(Error::new(repeat.span.clone(), cause, "change the counts, or drop an option"))
}
