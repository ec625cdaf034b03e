//! The game jobs, and their textbook baselines.

use std::process::Command;

use slowtwin::solvers::games::heaps::{Census, HeapGame, Method, MoveSet, Sequence};

use crate::measure::output;
use crate::{Baseline, Job};

pub(crate) const JOBS: &[Job] = &[
    Job {
        name: "cold squares to 3·10^7",
        tenfold: Some("3·10^8"),
        ours: |size| cold_squares(size.pick(30_000_000, 300_000_000)),
        baseline: Baseline::new("bit sieve", |_| bit_sieve(30_000_000)),
        target: 8.0,
    },
    Job {
        name: "cold squares to 10^8",
        tenfold: Some("10^9"),
        ours: |size| cold_squares(size.pick(100_000_000, 1_000_000_000)),
        baseline: Baseline::new("bit sieve", |_| bit_sieve(100_000_000)),
        target: 8.0,
    },
    Job {
        name: "nim-values of squares to 10^6",
        tenfold: Some("10^7"),
        ours: |size| {
            let values =
                MoveSet::SQUARES.nim_values(size.pick(1_000_000, 10_000_000), Method::Auto);
            fingerprint(values.unwrap().into_iter().map(u64::from))
        },
        baseline: Baseline::new("plain mex", |_| plain_mex(1_000_000)),
        target: 4.0,
    },
    Job {
        name: "octal 0.16 to 2^20",
        tenfold: Some("10·2^20"),
        ours: |size| {
            let values =
                HeapGame::Octal("0.16".parse().unwrap()).nim_values(size.pick(1, 10) << 20);
            values.unwrap().last().unwrap().to_string()
        },
        baseline: Baseline::new("`ogsolve -m rc`", |_| {
            let said =
                output(Command::new("ogsolve").args(["-m", "rc", "0.16", "-n", "1048576"]), "");
            let value = said.split_once("imber of 1048576: ").expect(&said).1;
            value.chars().take_while(char::is_ascii_digit).collect()
        })
        .needing("ogsolve"),
        target: 1.2,
    },
    Job {
        name: "`game census 25 --outcomes`",
        tenfold: Some("28"),
        ours: |size| {
            let census = Census::new(size.pick(25, 28), Sequence::Outcomes).unwrap();
            census.search(0..census.sets(), |_| {}).unwrap().period.to_string()
        },
        baseline: Baseline::new("one word a window, one thread", |_| {
            (1 << 24..1 << 25).map(|moves| outcome_period(moves, 25)).max().unwrap().to_string()
        }),
        target: 6.0,
    },
];

fn fingerprint(numbers: impl Iterator<Item = u64>) -> String {
    numbers.fold(0u64, |sum, number| sum.wrapping_mul(1_000_003).wrapping_add(number)).to_string()
}

fn cold_squares(to: u64) -> String {
    fingerprint(MoveSet::SQUARES.cold(to, Method::Auto).unwrap().iter())
}

fn squares(to: usize) -> Vec<usize> {
    (1..=to.isqrt()).map(|root| root * root).collect()
}

/// Each cold heap marks the heaps that can move to it.
fn bit_sieve(to: usize) -> String {
    let squares = squares(to);
    let mut hot = vec![0u64; to / 64 + 1];
    let mut cold = Vec::new();
    for heap in 0..=to {
        if hot[heap / 64] >> (heap % 64) & 1 == 0 {
            cold.push(heap as u64);
            for above in squares.iter().map(|square| heap + square).take_while(|&above| above <= to)
            {
                hot[above / 64] |= 1 << (above % 64);
            }
        }
    }
    fingerprint(cold.into_iter())
}

fn plain_mex(to: usize) -> String {
    let squares = squares(to);
    let mut values = vec![0u16; to + 1];
    let mut last_seen_at = vec![usize::MAX; squares.len() + 2];
    for heap in 0..=to {
        for square in squares.iter().take_while(|&&square| square <= heap) {
            last_seen_at[usize::from(values[heap - square])] = heap;
        }
        values[heap] = last_seen_at.iter().position(|&at| at != heap).unwrap() as u16;
    }
    fingerprint(values.into_iter().map(u64::from))
}

/// Brent's cycle search on the window of the last heaps, with a bit for each cold one.
fn outcome_period(moves: u32, largest: u32) -> u64 {
    let step = |window: u32| (window << 1 | u32::from(window & moves == 0)) & ((1 << largest) - 1);
    let (mut anchor, mut window) = (0, step(0));
    let (mut period, mut patience) = (1, 1);
    while window != anchor {
        if period == patience {
            (anchor, period, patience) = (window, 0, 2 * patience);
        }
        window = step(window);
        period += 1;
    }
    period
}
