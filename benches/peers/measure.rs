//! One side of one job in a child process: its time, its peak memory and its answer.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};

use crate::{Job, Size};

pub(crate) const SLOWTWIN: &str = env!("CARGO_BIN_EXE_slowtwin");
/// Tells a child which job, side and size to run.
const ORDER: &str = "SLOWTWIN_BENCH_ORDER";
const MOST_RUNS: usize = 7;
const ENOUGH_SECONDS: f64 = 6.0;

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Ours,
    Baseline,
}

pub(crate) struct Measurement {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
    pub(crate) answer: String,
}

impl Measurement {
    /// The fastest of up to seven runs; fewer once they have taken six seconds.
    pub(crate) fn best(job: usize, side: Side, size: Size) -> Self {
        let mut runs: Vec<Self> = Vec::new();
        while runs.len() < MOST_RUNS && runs.iter().map(|r| r.seconds).sum::<f64>() < ENOUGH_SECONDS
        {
            let mut child = Command::new(std::env::current_exe().unwrap());
            let said = output(child.env(ORDER, format!("{job} {} {}", side as u8, size as u8)), "");
            let mut fields = said.splitn(3, ' ');
            let mut number = || fields.next().unwrap().parse().unwrap();
            let (seconds, megabytes) = (number(), number());
            runs.push(Self { seconds, megabytes, answer: fields.collect() });
        }
        runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
    }

    pub(crate) fn time(&self) -> String {
        match self.seconds {
            ..0.01 => format!("{:.1} ms", self.seconds * 1e3),
            ..1.0 => format!("{:.0} ms", self.seconds * 1e3),
            _ => format!("{:.2} s", self.seconds),
        }
    }

    pub(crate) fn memory(&self) -> String {
        format!("{:.0} MB", self.megabytes)
    }
}

/// In a child process, does the ordered work and says so.
pub(crate) fn serve_if_asked<'a>(mut jobs: impl Iterator<Item = &'a Job>) -> bool {
    let Ok(order) = std::env::var(ORDER) else { return false };
    let order: Vec<usize> = order.split(' ').map(|number| number.parse().unwrap()).collect();
    let job = jobs.nth(order[0]).unwrap();
    let work = if order[1] == Side::Ours as usize { job.ours } else { job.baseline.work };
    let size = if order[2] == Size::Usual as usize { Size::Usual } else { Size::Tenfold };
    let started = Instant::now();
    let answer = work(size);
    println!("{} {} {answer}", started.elapsed().as_secs_f64(), peak_megabytes());
    true
}

/// Of this process or of the largest that it has run.
fn peak_megabytes() -> f64 {
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    let peak = |who| getrusage(who).unwrap().max_rss();
    peak(UsageWho::RUSAGE_SELF).max(peak(UsageWho::RUSAGE_CHILDREN)) as f64 * unit / 1e6
}

/// What a command prints for a short input. It must succeed.
pub(crate) fn output(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{command:?} failed: {printed}");
    printed.trim().to_owned()
}
