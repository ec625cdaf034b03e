//! Solutions as users write them, right and wrong: `solutions PROBLEM [FAULT]`.
//!
//! The tests compile this file with rustc, and run it under `slowtwin stress`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::io::Read;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let fault = arguments.get(2).map_or("", String::as_str);
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().filter_map(|t| t.parse().ok()).collect();
    match arguments[1].as_str() {
        "alternating" => println!("{}", alternating(&numbers, fault)),
        "shortest-path" => println!("{}", dijkstra(&numbers, fault)),
        "mod13" => println!("{}", if mod13(&numbers, fault) { "YES" } else { "NO" }),
        "wythoff" => wythoff(&numbers, fault, ["lose", "win"]),
        "poj-1067" => wythoff(&numbers, fault, ["0", "1"]),
        "subtraction" => println!("{}", subtraction(&text, &numbers, fault)),
        "challenge" if fails_challenge(&text, fault) => println!("fails"),
        "challenge" => {}
        other => panic!("no solution for {other}"),
    }
}

/// For each vertex, where its edges lead and their labels.
fn lists(vertices: u64, edges: &[u64]) -> Vec<Vec<(usize, u64)>> {
    let mut lists = vec![Vec::new(); vertices as usize + 1];
    edges.chunks(3).for_each(|edge| lists[edge[0] as usize].push((edge[1] as usize, edge[2])));
    lists
}

fn alternating(input: &[u64], fault: &str) -> i64 {
    let (lists, start, goal) = (lists(input[0], &input[4..]), input[2] as usize, input[3] as usize);
    let slot = |last: u64| if fault == "visited-per-vertex" { 0 } else { last as usize };
    let mut visited = vec![[false; 2]; lists.len()];
    let mut queue = VecDeque::new();
    for last in 0..if fault == "one-starting-type" { 1 } else { 2 } {
        visited[start][slot(last)] = true;
        queue.push_back((start, last, 0));
    }
    while let Some((here, last, steps)) = queue.pop_front() {
        if here == goal {
            return steps;
        }
        for &(next, kind) in &lists[here] {
            if kind != last && !std::mem::replace(&mut visited[next][slot(kind)], true) {
                queue.push_back((next, kind, steps + 1));
            }
        }
    }
    -1
}

fn dijkstra(input: &[u64], fault: &str) -> i64 {
    let lists = lists(input[0], &input[4..]);
    let mut least = vec![i64::MAX; lists.len()];
    least[input[2] as usize] = 0;
    let mut done = vec![false; lists.len()];
    let mut heap = BinaryHeap::from([Reverse((0, input[2] as usize))]);
    while let Some(Reverse((weight, here))) = heap.pop() {
        if std::mem::replace(&mut done[here], fault != "relaxes-on-equality") {
            continue;
        }
        for &(next, length) in &lists[here] {
            let sum = weight + length as i64;
            let sum = if fault == "32-bit-sums" { i64::from(sum as i32) } else { sum };
            if sum < least[next] || (sum == least[next] && fault == "relaxes-on-equality") {
                least[next] = sum;
                heap.push(Reverse((sum, next)));
            }
        }
    }
    Some(least[input[3] as usize]).filter(|&weight| weight != i64::MAX).unwrap_or(-1)
}

fn mod13(input: &[u64], fault: &str) -> bool {
    let lists = lists(input[0], &input[2..]);
    let mut seen = HashSet::new();
    let mut stack = vec![(vec![1], 1u16, 0)];
    while let Some((path, mask, residue)) = stack.pop() {
        let here = path[path.len() - 1];
        if here == input[0] as usize {
            return true;
        }
        for &(next, weight) in &lists[here] {
            let residue = (residue + weight) % 13;
            let is_new = match fault {
                "simple-paths-only" => !path.contains(&next),
                _ => mask >> residue & 1 == 0 && seen.insert((next, mask | 1 << residue, residue)),
            };
            if mask >> residue & 1 == 0 && is_new {
                stack.push(([&path[..], &[next]].concat(), mask | 1 << residue, residue));
            }
        }
    }
    false
}

fn wythoff(input: &[u64], fault: &str, words: [&str; 2]) {
    for pair in input.chunks(2) {
        let (low, gap) = (pair[0].min(pair[1]), pair[0].abs_diff(pair[1]));
        let cold = match fault {
            "silent-on-equal-heaps" if gap == 0 && low > 0 => continue,
            "double" => (gap as f64 * ((1.0 + 5f64.sqrt()) / 2.0)) as u64,
            _ => (gap + (5 * u128::from(gap).pow(2)).isqrt() as u64) / 2,
        };
        println!("{}", words[usize::from(low != cold)]);
    }
}

/// Searches the game itself, so it is for small inputs only.
fn subtraction(text: &str, input: &[u64], fault: &str) -> &'static str {
    fn value(heaps: Vec<u64>, moves: &[u64], end: &dyn Fn(&[u64]) -> i8, known: &mut Known) -> i8 {
        if let Some(&value) = known.get(&heaps) {
            return value;
        }
        let mut best = None;
        for (heap, &take) in (0..heaps.len()).flat_map(|heap| moves.iter().map(move |m| (heap, m))) {
            if take <= heaps[heap] {
                let mut next = heaps.clone();
                next[heap] -= take;
                best = best.max(Some(-value(next, moves, end, known)));
            }
        }
        let best = best.unwrap_or_else(|| end(&heaps));
        known.insert(heaps, best);
        best
    }
    type Known = std::collections::HashMap<Vec<u64>, i8>;
    let (moves, rest) = input[1..].split_at(input[0] as usize);
    let end = |heaps: &[u64]| match text.split_whitespace().next().unwrap() {
        "misere" => 1,
        "zero" if heaps.iter().any(|&heap| heap > 0) && fault != "stuck-is-empty" => 0,
        _ => -1,
    };
    ["lose", "draw", "win"][(value(rest[1..].into(), moves, &end, &mut Known::new()) + 1) as usize]
}

/// Tasks of github.com/jlink/shrinking-challenge. A list comes after its length.
fn fails_challenge(text: &str, task: &str) -> bool {
    let numbers: Vec<i64> = text.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let (first, rest) = (numbers[0], &numbers[1..]);
    match task {
        "lengthlist" => rest.iter().any(|&x| x >= 900),
        "distinct" => rest.iter().collect::<HashSet<_>>().len() >= 3,
        "deletion" => {
            let (&index, list) = rest.split_last().unwrap();
            list.iter().filter(|&&x| x == list[index as usize]).count() > 1
        }
        "difference-zero" => first >= 10 && first == rest[0],
        "difference-small" => first >= 10 && (1..=4).contains(&first.abs_diff(rest[0])),
        "difference-one" => first >= 10 && first.abs_diff(rest[0]) == 1,
        other => panic!("no task {other}"),
    }
}
