//! Numbers and lists in the families where faults live: small, equal, adjacent and boundary values.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::Draw;
use crate::spec::model::Items;

/// How many of the latest values can be echoed.
const REMEMBERED: usize = 16;

/// One field keeps its style for a whole input, so that whole columns are small, or at the limit.
#[derive(Clone, Copy)]
enum Style {
    Uniform,
    /// At or just above zero, or the end nearest to it.
    Small,
    Boundary,
    /// At or just below the upper end.
    High,
    AnyMagnitude,
    /// Equal or close to a value drawn before.
    Echo,
    Mixed,
}

const STYLES: [Style; 10] = {
    use Style::{AnyMagnitude, Boundary, Echo, High, Mixed, Small, Uniform};
    [Small, Uniform, Uniform, Uniform, Boundary, High, AnyMagnitude, Echo, Echo, Mixed]
};

pub(super) struct Numbers {
    /// By slot.
    styles: Vec<Style>,
    latest: [i64; REMEMBERED],
    drawn: usize,
    /// How many characters of their alphabets this input's words use.
    letters: Option<i64>,
}

impl Numbers {
    pub(super) fn new(slots: usize, draw: &mut Draw) -> Self {
        // One style for all, now and then, makes values of different fields meet.
        let shared = draw.one_in(3).then(|| draw.pick(&STYLES));
        let styles = (0..slots).map(|_| shared.unwrap_or_else(|| draw.pick(&STYLES))).collect();
        Self { styles, latest: [0; REMEMBERED], drawn: 0, letters: None }
    }

    /// A field that is `stuck` at a dead end leaves its style, which may be what keeps it there.
    pub(super) fn integer(
        &mut self,
        slot: usize,
        range: RangeInclusive<i64>,
        stuck: bool,
        draw: &mut Draw,
    ) -> i64 {
        self.styled(if stuck { Style::Mixed } else { self.styles[slot] }, &range, draw)
    }

    pub(super) fn list(
        &mut self,
        length: usize,
        range: RangeInclusive<i64>,
        items: &Items,
        draw: &mut Draw,
    ) -> Vec<i64> {
        if length == 0 {
            return Vec::new();
        }
        let style = draw.pick(&STYLES);
        // Words match and overlap only when they share a few letters.
        let range = if let Items::Characters(_) = items {
            let letters =
                *self.letters.get_or_insert_with(|| draw.pick(&[2, 3, i64::MAX, i64::MAX]));
            *range.start()..=range.start().saturating_add(letters - 1).min(*range.end())
        } else {
            range
        };
        let mut list = if items.are_distinct() {
            self.distinct(length, style, &range, draw)
        } else {
            // A period of 1 gives a constant list.
            let period = if draw.one_in(6) { draw.pick(&[1, 1, 2, 3]).min(length) } else { length };
            let start: Vec<_> = (0..period).map(|_| self.styled(style, &range, draw)).collect();
            start.into_iter().cycle().take(length).collect()
        };
        let order = if items.are_sorted() { 1 } else { draw.int(0..=11) };
        if (1..=3).contains(&order) {
            list.sort_unstable();
        }
        match order {
            2 => list.reverse(),
            3 => list.swap(draw.int(0..=length - 1), draw.int(0..=length - 1)),
            // A palindrome.
            4 if !items.are_distinct() => {
                (0..length / 2).for_each(|at| list[length - 1 - at] = list[at])
            }
            _ => {}
        }
        list
    }

    /// Floyd's sampling: each clash is settled by a value that no earlier draw could take.
    fn distinct(
        &mut self,
        length: usize,
        style: Style,
        range: &RangeInclusive<i64>,
        draw: &mut Draw,
    ) -> Vec<i64> {
        let (low, high) = (*range.start(), *range.end());
        // Other styles would clash all the time; a tight window keeps their character.
        let width = length as i64 - 1;
        let (low, high) = match style {
            Style::Uniform | Style::AnyMagnitude | Style::Mixed => (low, high),
            _ => {
                let start = self.styled(style, &(low..=high - width), draw);
                (start, high.min((start + width).saturating_add(draw.int(0..=width))))
            }
        };
        let mut taken = FxHashSet::default();
        let take = |top: i64| {
            let value = draw.int(low..=top);
            let value = if taken.contains(&value) { top } else { value };
            taken.insert(value);
            value
        };
        let mut list: Vec<_> = (high - width..=high).map(take).collect();
        draw.shuffle(&mut list);
        list.iter().take(REMEMBERED).for_each(|&value| self.remember(value));
        list
    }

    fn styled(&mut self, style: Style, range: &RangeInclusive<i64>, draw: &mut Draw) -> i64 {
        let (low, high) = (*range.start(), *range.end());
        let zero = 0.clamp(low, high);
        let wanted = match style {
            Style::Mixed => {
                return self.styled(draw.pick(&STYLES[..STYLES.len() - 1]), range, draw);
            }
            Style::Small => {
                let reach = draw.pick(&[1, 3, 10]);
                draw.int(zero.saturating_sub(reach).max(low)..=zero.saturating_add(reach).min(high))
            }
            Style::Boundary => draw.pick(&[
                low,
                high,
                zero,
                low,
                high,
                low.saturating_add(1),
                high.saturating_sub(1),
            ]),
            Style::High => high.saturating_sub(draw.pick(&[0, 0, 1, 2])),
            Style::AnyMagnitude if low < zero && (zero == high || draw.one_in(2)) => {
                zero.wrapping_sub_unsigned(draw.any_magnitude(0..=zero.abs_diff(low)))
            }
            Style::AnyMagnitude => draw.any_magnitude(zero..=high),
            Style::Echo if self.drawn > 0 && !draw.one_in(3) => {
                let earlier = draw.pick(&self.latest[..self.drawn.min(REMEMBERED)]);
                earlier.saturating_add(draw.pick(&[0, 0, 0, 0, 0, 1, -1, 1, -1, 2, -2, 3, -4]))
            }
            Style::Echo | Style::Uniform => draw.int(low..=high),
        };
        let value = if range.contains(&wanted) { wanted } else { draw.int(low..=high) };
        self.remember(value);
        value
    }

    fn remember(&mut self, value: i64) {
        self.latest[self.drawn % REMEMBERED] = value;
        self.drawn += 1;
    }
}
