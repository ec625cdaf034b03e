//! Shares cases out among threads, with the result that one thread would give.
//!
//! Threads take units of consecutive cases in rising order. Finished units are added up in order,
//! up to the first that stopped the run, so the report covers exactly the cases up to there.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{Report, Settings};

/// Units grow with the run up to this factor: short ones stop soon, long ones merge seldom.
const LONGEST_UNIT_FACTOR: u64 = 32;
/// Threads meet after this many units, which bounds the units that wait to be added up.
const UNITS_A_WAVE: u64 = 1024;

/// The first case that is not needed. It only ever falls.
pub(super) struct End(AtomicU64);

impl End {
    #[inline]
    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub(super) fn lower_to(&self, case: u64) {
        self.0.fetch_min(case, Relaxed);
    }
}

/// Runs consecutive cases, as far as they are needed.
type Work<'a> = dyn Fn(Range<u64>, &End) -> Report + Sync + 'a;

/// Adds the cases that the settings ask for to an empty report, on the current rayon pool.
pub(super) fn work_through(
    empty: Report,
    least_unit: u64,
    settings: &Settings,
    work: &Work,
) -> Report {
    let (planned, cases) = (empty.planned, settings.part.range(empty.planned));
    let end = End(AtomicU64::new(cases.end));
    let ledger = Mutex::new(Ledger { total: empty, next: cases.start, early: BTreeMap::new() });
    let mut start = cases.start;
    while start < end.get() {
        let waves = (start - cases.start) / (least_unit * UNITS_A_WAVE);
        let unit =
            if least_unit == 1 { 1 } else { least_unit * LONGEST_UNIT_FACTOR.min(1 + waves) };
        let wave = start..start.saturating_add(unit * UNITS_A_WAVE);
        start = wave.end;
        share_out(wave, unit, &end, &|unit| {
            let report = work(unit.clone(), &end);
            let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
            ledger.enter(unit, report, &end);
            if settings.skips_are_slow && ledger.total.skipped > planned / 100 {
                end.lower_to(ledger.next);
            }
            (settings.progress)(ledger.next.min(cases.end) - cases.start, cases.end - cases.start);
        });
    }
    ledger.into_inner().unwrap_or_else(PoisonError::into_inner).total
}

/// Lets every thread take the wave's lowest free unit, until none is left before the end.
fn share_out(wave: Range<u64>, unit: u64, end: &End, work: &(dyn Fn(Range<u64>) + Sync)) {
    let taken = AtomicU64::new(0);
    rayon::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(|_| {
                loop {
                    let first = wave.start.saturating_add(taken.fetch_add(unit, Relaxed));
                    if first >= wave.end.min(end.get()) {
                        return;
                    }
                    work(first..first.saturating_add(unit));
                }
            });
        }
    });
}

struct Ledger {
    total: Report,
    next: u64,
    /// By first case: where the unit ends, and its report.
    early: BTreeMap<u64, (u64, Report)>,
}

impl Ledger {
    /// A unit that stopped the run has lowered the end before it is entered, so no later one counts.
    fn enter(&mut self, cases: Range<u64>, report: Report, end: &End) {
        self.early.insert(cases.start, (cases.end, report));
        while self.next < end.get()
            && let Some((next, report)) = self.early.remove(&self.next)
        {
            self.total.append(&report);
            self.next = next;
        }
    }
}
