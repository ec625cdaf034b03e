//! Shrinks an input of unknown format by its lines and tokens, with a validator for its only guide.
//!
//! Most numbers that say how long something is stand just before it. So the passes guess which
//! number counts what, ask the validator whether deleting one item bears the guess out, and then
//! delete in earnest.

mod document;
mod lists;
mod rows;
#[cfg(test)]
mod tests;
mod vertices;

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::document::{Document, Numbers};
use crate::Shrinker;
use crate::harness::{Outside, Size, hash_bytes};

/// A guess is given up once deleting each of this many items, spread over the list, is invalid.
const PROBED_ITEMS: usize = 4;
const PROBED_ITEMS_OF_A_SHORT_LIST: usize = 12;

/// Returns whether a budget ended the shrinking.
pub(crate) fn shrink_text(
    text: &str,
    is_valid: &dyn Fn(&str) -> bool,
    still_fails: &dyn Fn(&str) -> bool,
    is_spent: &dyn Fn() -> bool,
) -> bool {
    let validator = Validator { is_valid, known: RefCell::default() };
    let outside = Outside {
        is_valid: &|document| validator.accepts(document),
        size: &|document: &Document| Size::written(|out| document.write(out)),
        still_fails: &mut |document| still_fails(&document.to_string()),
        is_spent,
    };
    outside.shrink(Document::parse(text), |shrinker| {
        // Whole rows go first, since each takes many tokens with it. Values come last: lowering
        // a count alone is never valid, and costs the validator most.
        let steps = shrinker.steps();
        rows::delete(shrinker, &validator);
        lists::delete(shrinker, &validator);
        vertices::close_gaps(shrinker);
        if shrinker.steps() == steps {
            shrinker.lower_all(&Numbers);
        }
    })
}

/// The user's validator, asked once about each text.
struct Validator<'a> {
    is_valid: &'a dyn Fn(&str) -> bool,
    known: RefCell<FxHashMap<u64, bool>>,
}

impl Validator<'_> {
    fn accepts(&self, document: &Document) -> bool {
        let text = document.to_string();
        *self
            .known
            .borrow_mut()
            .entry(hash_bytes(text.as_bytes()))
            .or_insert_with(|| (self.is_valid)(&text))
    }

    /// Deletes runs of items, if deleting a single one can be valid at all. Returns whether it can.
    fn delete_if_plausible(
        &self,
        shrinker: &mut Shrinker<Document>,
        length: impl Fn(&Document) -> usize,
        without: impl Fn(&Document, Range<usize>) -> Option<Document>,
    ) -> bool {
        let items = length(shrinker.best());
        let step =
            if items <= PROBED_ITEMS_OF_A_SHORT_LIST { 1 } else { items.div_ceil(PROBED_ITEMS) };
        let can_go =
            |item| without(shrinker.best(), item..item + 1).is_some_and(|rest| self.accepts(&rest));
        let is_plausible = !shrinker.is_spent() && (0..items).rev().step_by(step).any(can_go);
        if is_plausible {
            shrinker.delete_ranges(length, without);
        }
        is_plausible
    }
}
