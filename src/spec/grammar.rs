//! The grammar of one line of a spec.

use winnow::Parser;
use winnow::combinator::{alt, eof, opt, preceded, terminated};
use winnow::error::ErrMode;
use winnow::stream::Location;
use winnow::token::{any, one_of};

use super::shape::Shape;
use crate::expr::token::{blanks, integer, keyword, name, required, symbol, unexpected};
use crate::expr::{
    Error, Input, Name, Parsed, RangeSyntax, Span, Syntax, closest, expression, range,
};

const FORMS: [&str; 4] = ["ints", "perm", "chars", "one_of"];
const A_FIELD: &str = "a field such as `n = 1..100`";

/// What a line says: perhaps a head, and then what stands after its colon.
pub(super) struct Line {
    pub(super) head: Option<(Head, Span)>,
    pub(super) parts: Vec<Part>,
}

pub(super) enum Head {
    Repeat(Syntax),
    /// A tree if it has no count of edges.
    Graph {
        vertices: Syntax,
        edges: Option<Syntax>,
        shape: Shape,
        ends: [Name; 2],
    },
}

pub(super) enum Part {
    Field(Option<Name>, Form),
    Require(Syntax),
}

pub(super) enum Form {
    Integer(RangeSyntax),
    Integers { length: Syntax, range: RangeSyntax, distinct: bool, sorted: bool },
    Permutation(Syntax),
    Characters(Syntax, Quoted),
    OneOf(Vec<Quoted>),
    Text(Quoted),
}

/// A string without its quotes.
pub(super) struct Quoted {
    pub(super) letters: Vec<Letter>,
    pub(super) span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub(super) character: char,
    pub(super) escaped: bool,
}

/// `format = 1`, which no field can be.
pub(super) fn format_line(input: &mut Input) -> Parsed<(i64, Span)> {
    terminated(preceded((keyword("format"), symbol("=")), integer), line_end).parse_next(input)
}

pub(super) fn line(input: &mut Input) -> Parsed<Line> {
    blanks(input)?;
    let head = opt(head.with_span()).parse_next(input)?;
    let has_parts = match &head {
        None => true,
        Some((Head::Repeat(_), _)) => opt(line_end).parse_next(input)?.is_none(),
        Some((Head::Graph { .. }, _)) => has(",", input)?,
    };
    let mut parts = Vec::new();
    while has_parts && (parts.is_empty() || has(",", input)?) {
        parts.push(required(A_FIELD, part).parse_next(input)?);
    }
    required("`,` or the end of the line", line_end).parse_next(input)?;
    Ok(Line { head, parts })
}

fn line_end(input: &mut Input) -> Parsed<()> {
    (blanks, opt(('#', winnow::token::rest)), eof).void().parse_next(input)
}

fn has(text: &'static str, input: &mut Input) -> Parsed<bool> {
    Ok(opt(symbol(text)).parse_next(input)?.is_some())
}

fn expect(text: &'static str, input: &mut Input) -> Parsed<()> {
    required(&format!("`{text}`"), symbol(text)).void().parse_next(input)
}

fn refuse<T>(span: Span, cause: String, cure: impl Into<String>) -> Parsed<T> {
    Err(ErrMode::Cut(Error::new(span, cause, cure)))
}

/// A word of the language, unless it is being used as a name.
fn opener(word: &'static str, input: &mut Input) -> Parsed<bool> {
    let not_assigned = winnow::combinator::not(symbol("="));
    Ok(opt((keyword(word), not_assigned)).parse_next(input)?.is_some())
}

fn head(input: &mut Input) -> Parsed<Head> {
    if opener("repeat", input)? {
        let count = required("how often to repeat", expression).parse_next(input)?;
        return expect(":", input).map(|()| Head::Repeat(count));
    }
    let is_tree = opener("tree", input)?;
    if !is_tree && !opener("graph", input)? {
        return Err(ErrMode::Backtrack(unexpected(input, None)));
    }
    expect("(", input)?;
    let vertices = required("the number of vertices", expression).parse_next(input)?;
    let mut edges = None;
    if !is_tree {
        required("`,` and the number of edges", symbol(",")).parse_next(input)?;
        edges = Some(required("the number of edges", expression).parse_next(input)?);
    }
    let mut shape = if is_tree { Shape::TREE } else { Shape::ANY };
    let known: &[_] =
        if is_tree { &["base"] } else { &["directed", "simple", "connected", "acyclic", "base"] };
    while let Some(option) = next_option(known, input)? {
        match option {
            "directed" => shape.directed = true,
            "simple" => shape.simple = true,
            "connected" => shape.connected = true,
            "acyclic" => shape.acyclic = true,
            _ => shape.base = base(input)?,
        }
    }
    expect(":", input)?;
    let first = required("a name for an edge's first end", name).parse_next(input)?;
    required("`,` and the second end; the ends take no range", symbol(",")).parse_next(input)?;
    let second = required("a name for an edge's second end", name).parse_next(input)?;
    Ok(Head::Graph { vertices, edges, shape, ends: [first, second] })
}

fn base(input: &mut Input) -> Parsed<i64> {
    expect("=", input)?;
    match required("0 or 1", integer).parse_next(input)? {
        (base @ (0 | 1), _) => Ok(base),
        (base, span) => refuse(span, format!("vertices cannot count from {base}"), "write 0 or 1"),
    }
}

/// `, OPTION`; or the closing bracket, and then none.
fn next_option(known: &[&'static str], input: &mut Input) -> Parsed<Option<&'static str>> {
    if !has(",", input)? {
        return required("`,` or `)`", symbol(")")).value(None).parse_next(input);
    }
    let Name { text, span } = required("an option", name).parse_next(input)?;
    match known.iter().find(|option| option.eq_ignore_ascii_case(&text)) {
        Some(option) => Ok(Some(option)),
        None => refuse(span, format!("unknown option `{text}`"), advice(&text, known)),
    }
}

fn advice(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write one of `{}`", known.join("`, `")),
    }
}

fn part(input: &mut Input) -> Parsed<Part> {
    if opener("require", input)? {
        return required("a condition", expression).map(Part::Require).parse_next(input);
    }
    if let Some(form) = opt(alt((string.map(Form::Text), call))).parse_next(input)? {
        return Ok(Part::Field(None, form));
    }
    let name = name(input)?;
    if !has("=", input)? {
        let error = unexpected(input, Some(&format!("`=` after the name `{}`", name.text)));
        let cure = match closest(&name.text, ["repeat", "require", "tree", "graph"]) {
            Some(near) => format!("did you mean `{near}`, at the start of a line?"),
            None => format!("write {A_FIELD}"),
        };
        return Err(ErrMode::Cut(error.with_cure(cure)));
    }
    let form = match opt(alt((string.map(Form::Text), call))).parse_next(input)? {
        Some(form) => form,
        None => Form::Integer(required_range(input)?),
    };
    Ok(Part::Field(Some(name), form))
}

fn required_range(input: &mut Input) -> Parsed<RangeSyntax> {
    if let Some(range) = opt(range).parse_next(input)? {
        return Ok(range);
    }
    required("a range such as `1..100`", expression).parse_next(input)?;
    Err(ErrMode::Cut(
        unexpected(input, Some("`..` and an upper end"))
            .with_cure("write a range such as `1..100`"),
    ))
}

fn call(input: &mut Input) -> Parsed<Form> {
    let is_form = |name: &Name| !["min", "max", "abs"].contains(&name.text.to_lowercase().as_str());
    let Name { text, span } = terminated(name.verify(is_form), symbol("(")).parse_next(input)?;
    let length = |input: &mut Input| required("a length", expression).parse_next(input);
    let form = match text.to_lowercase().as_str() {
        "ints" => {
            let length = length(input)?;
            expect(",", input)?;
            let (range, mut distinct, mut sorted) = (required_range(input)?, false, false);
            while let Some(option) = next_option(&["distinct", "sorted"], input)? {
                *(if option == "sorted" { &mut sorted } else { &mut distinct }) = true;
            }
            return Ok(Form::Integers { length, range, distinct, sorted });
        }
        "perm" => Form::Permutation(length(input)?),
        "chars" => {
            let length = length(input)?;
            expect(",", input)?;
            Form::Characters(length, required("characters in quotes", string).parse_next(input)?)
        }
        "one_of" => {
            let mut words = Vec::new();
            while words.is_empty() || has(",", input)? {
                words.push(required("a word in quotes", string).parse_next(input)?);
            }
            Form::OneOf(words)
        }
        _ => return refuse(span, format!("unknown form `{text}`"), advice(&text, &FORMS)),
    };
    expect(")", input).map(|()| form)
}

fn string(input: &mut Input) -> Parsed<Quoted> {
    blanks(input)?;
    let start = input.current_token_start();
    let quote = one_of(['"', '\'']).parse_next(input)?;
    let mut letters = Vec::new();
    loop {
        let escaped = opt('\\').parse_next(input)?.is_some();
        let next = opt(any).parse_next(input)?;
        let span = start..input.current_token_start();
        match next {
            None => {
                return refuse(
                    span,
                    "this string is not closed".into(),
                    format!("end it with {quote}"),
                );
            }
            Some(character) if character == quote && !escaped => {
                return Ok(Quoted { letters, span });
            }
            Some(character) if escaped && character.is_alphanumeric() => {
                return refuse(
                    span,
                    format!("there is no escape `\\{character}`"),
                    "write `\\\\` for a backslash",
                );
            }
            Some(character) => letters.push(Letter { character, escaped }),
        }
    }
}
