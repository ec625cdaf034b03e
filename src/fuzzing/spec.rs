//! The spec language: its parser, its validator, and the law that joins them.

use std::sync::OnceLock;

use crate::harness::{TextProblem, input_text, shrink_candidates};
use crate::spec::{Sizes, Spec, SpecProblem};
use crate::text::Reader;
use crate::{Draw, NoAnswer, Problem};

/// Longer inputs have too many smaller ones to list.
const LONGEST_SHRUNK: usize = 200;

/// The bytes are a spec, a zero byte, and then both an input and the draws for another.
/// Whatever the spec generates or shrinks to, it validates.
pub fn spec(bytes: &[u8]) {
    let (source, rest) =
        bytes.split_at(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    let (source, rest) = (String::from_utf8_lossy(source), rest.get(1..).unwrap_or_default());
    let spec = match Spec::parse(&source) {
        Ok(spec) => spec,
        Err(error) => return drop(error.render("input.spec", &source)),
    };
    let problem = SpecProblem {
        spec: &spec,
        sizes: Sizes { max_count: 4, full: false },
        oracle: &|_| Err(NoAnswer::GaveUp),
        generator: None,
        mistake: OnceLock::new(),
    };
    let drawn = problem.generate(&mut Draw::from_bytes(rest));
    let drawn = problem.mistake.get().is_none().then_some(drawn);
    for sample in drawn.into_iter().chain(problem.read_whole(Reader::new(rest))) {
        let is_short = input_text(&problem, &sample).len() <= LONGEST_SHRUNK;
        let smaller = if is_short { shrink_candidates(&problem, &sample) } else { Vec::new() };
        for sample in smaller.iter().chain([&sample]) {
            let text = input_text(&problem, sample);
            assert!(problem.is_valid(sample), "not valid:\n{text}");
            let again = problem.read_whole(Reader::new(text.as_bytes()));
            assert_eq!(again.map(|again| input_text(&problem, &again)), Ok(text));
        }
    }
}
