//! The time of a `check`, which stands still while a failure is confirmed and shrunk, and while a
//! busy machine keeps our programs waiting.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// No case starts in the rest of the time, which is for those that are still running.
const STARTING_SHARE: f64 = 0.85;
/// A run may take twice its own time and this much more before the rest counts as waiting.
const USUAL_OVERHEAD: Duration = Duration::from_millis(3);
/// Waiting makes a run at most this many durations longer.
const MOST_DURATIONS_WAITED: u32 = 3;

pub(super) struct Clock {
    started: Instant,
    paused_micros: AtomicU64,
    waited_micros: AtomicU64,
    duration: Duration,
}

impl Clock {
    pub(super) fn start(duration: Duration) -> Self {
        Self { started: Instant::now(), paused_micros: 0.into(), waited_micros: 0.into(), duration }
    }

    pub(super) fn now(&self) -> Duration {
        let [paused, waited] = [&self.paused_micros, &self.waited_micros]
            .map(|micros| Duration::from_micros(micros.load(Relaxed)));
        self.started
            .elapsed()
            .saturating_sub(paused + waited.min(self.duration * MOST_DURATIONS_WAITED))
    }

    /// The time at which this share of what is left will be over.
    pub(super) fn after(&self, share: f64) -> Duration {
        self.toward(self.duration.mul_f64(STARTING_SHARE), share)
    }

    /// The time at which this share of what is left until `end` will be over.
    pub(super) fn toward(&self, end: Duration, share: f64) -> Duration {
        let now = self.now();
        now + end.saturating_sub(now).mul_f64(share)
    }

    /// Whether a case may still start.
    pub(super) fn has_time(&self) -> bool {
        self.now() < self.duration.mul_f64(STARTING_SHARE)
    }

    pub(super) fn left(&self) -> Duration {
        self.duration.saturating_sub(self.now())
    }

    /// Does not count the time since then.
    pub(super) fn rewind_to(&self, then: Duration) {
        self.paused_micros.fetch_add(self.now().saturating_sub(then).as_micros() as u64, Relaxed);
    }

    /// Hears of a run on one of this many threads, by the wall clock and by its own time.
    pub(super) fn excuse(&self, wall: Duration, own: Duration, threads: usize) {
        let waited = wall.saturating_sub(2 * own + USUAL_OVERHEAD) / threads as u32;
        self.waited_micros.fetch_add(waited.as_micros() as u64, Relaxed);
    }
}

#[test]
fn waiting_is_excused_up_to_a_bound() {
    let hour = Duration::from_secs(3600);
    let clock = Clock::start(hour);
    clock.excuse(hour, hour / 2, 1);
    assert_eq!(clock.waited_micros.load(Relaxed), 0);
    clock.excuse(hour, Duration::ZERO, 2);
    assert_eq!((clock.now(), clock.left()), (Duration::ZERO, hour));
    let hurried = Clock::start(Duration::ZERO);
    hurried.excuse(hour, Duration::ZERO, 1);
    std::thread::sleep(Duration::from_millis(1));
    assert!(hurried.now() > Duration::ZERO);
}
