//! From a spec's text to its model: lines into blocks by their indentation, and names into slots.

use indexmap::IndexSet;

use super::grammar::{self, Form, Head, Letter, Line, Part, Quoted};
use super::model::{Field, Items, Kind, Node, Repeat, Role, Rows, Spec, Variable};
use crate::expr::{self, Condition, Error, Name, Number, Range, RangeSyntax, Scope, Span, Syntax};
use crate::text::{check_format, quoted};

const DEEPEST_NESTING: usize = 16;
const MOST_PARTS: usize = 1000;
const LARGEST_ALPHABET: usize = 1 << 16;
const TAB_STOP: usize = 4;

impl Spec {
    pub(crate) fn parse(source: &str) -> Result<Self, Error> {
        let mut lines = lines(source).into_iter().peekable();
        let first =
            lines.peek().map(|line| expr::parse(source, line.span.clone(), grammar::format_line));
        if let Some(Ok((format, span))) = first {
            check_format(format as u64)
                .map_err(|cause| Error::new(span, cause, "this release reads `format = 1`"))?;
            lines.next();
        }
        let indent = lines.peek().map_or(0, |line| line.indent);
        let mut builder =
            Builder { source, lines, variables: Vec::new(), others: Vec::new(), parts: 0 };
        let mut body = Vec::new();
        builder.block(&mut body, &mut Scope::default(), indent, 0)?;
        if let Some(line) = builder.lines.next() {
            return Err(misaligned(line.span));
        }
        if body.iter().all(|node| matches!(node, Node::Require(_))) {
            return Err(Error::new(
                0..0,
                "the spec describes no input",
                "write a line such as `n = 1..100`",
            ));
        }
        let spec = Self { body, variables: builder.variables };
        spec.check_feasible().map(|()| spec)
    }
}

struct RawLine {
    indent: usize,
    span: Span,
}

/// The lines that are neither blank nor comments.
fn lines(source: &str) -> Vec<RawLine> {
    let mut start = 0;
    let line = |line: &str| {
        let end = start + line.len();
        start = end + 1;
        let text = line.trim_start_matches('\u{feff}');
        let rest = text.trim_start();
        let widen = |width: usize, c| {
            if c == '\t' { (width + 1).next_multiple_of(TAB_STOP) } else { width + 1 }
        };
        let indent = text[..text.len() - rest.len()].chars().fold(0, widen);
        (!rest.is_empty() && !rest.starts_with('#'))
            .then(|| RawLine { indent, span: end - rest.len()..end })
    };
    source.split(['\n', '\r']).filter_map(line).collect()
}

fn misaligned(span: Span) -> Error {
    let cure =
        "line it up with the line that it follows; only a line below `repeat k:` is indented";
    Error::new(span, "this line's indentation fits no block", cure)
}

struct Builder<'a> {
    source: &'a str,
    lines: std::iter::Peekable<std::vec::IntoIter<RawLine>>,
    variables: Vec<Variable>,
    /// The names of fields that are no integers.
    others: Vec<String>,
    parts: usize,
}

impl Builder<'_> {
    /// Adds the lines of one indentation to a body.
    fn block(
        &mut self,
        body: &mut Vec<Node>,
        scope: &mut Scope,
        indent: usize,
        depth: usize,
    ) -> Result<(), Error> {
        // The names of the block that has just ended, which a `require` right below it may use.
        let mut closed: Option<Scope> = None;
        while let Some(RawLine { indent: found, span }) =
            self.lines.next_if(|line| line.indent >= indent)
        {
            if found > indent {
                return Err(misaligned(span));
            }
            let Line { head, parts } = expr::parse(self.source, span.clone(), grammar::line)?;
            self.parts += parts.len() + 1;
            if self.parts > MOST_PARTS {
                let cause = format!("the spec has more than {MOST_PARTS} lines and fields");
                return Err(Error::new(span, cause, "say what recurs with `repeat` or `ints`"));
            }
            match (head, &parts[..], &closed, body.last_mut()) {
                (Some((head, span)), ..) => {
                    let mut inner = scope.clone();
                    body.push(Node::Repeat(self.repeat(
                        head,
                        span,
                        parts,
                        &mut inner,
                        indent,
                        depth + 1,
                    )?));
                    closed = Some(inner);
                }
                (None, [Part::Require(condition)], Some(inner), Some(Node::Repeat(repeat)))
                    if condition.condition(scope).is_err() =>
                {
                    repeat.body.push(Node::Require(self.condition(condition, inner)?));
                }
                _ => {
                    self.add_parts(parts, body, scope)?;
                    closed = None;
                }
            }
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        head: Head,
        span: Span,
        parts: Vec<Part>,
        scope: &mut Scope,
        indent: usize,
        depth: usize,
    ) -> Result<Repeat, Error> {
        if depth > DEEPEST_NESTING {
            let cause = format!("blocks are nested more than {DEEPEST_NESTING} deep");
            return Err(Error::new(span, cause, "flatten the spec"));
        }
        let mut body = Vec::new();
        let rows = match head {
            Head::Repeat(count) => Rows::Times(self.count(&count, scope)?),
            Head::Graph { vertices, edges, shape, ends } => {
                let text = format!("{}..({}) - {}", shape.base, vertices.text(), 1 - shape.base);
                let vertices = self.count(&vertices, scope)?;
                let edges = edges.map(|edges| self.count(&edges, scope)).transpose()?;
                let range =
                    expr::parse(&text, 0..text.len(), expr::range).and_then(|r| r.resolve(scope));
                let range = range
                    .map_err(|error| Error::new(vertices.span(), error.cause(), error.cure()))?;
                body.extend(ends.map(|end| Node::Field(self.integer(end, range.clone(), scope))));
                match edges {
                    Some(edges) => Rows::Graph { vertices, edges, shape },
                    None => Rows::Tree { vertices, shape },
                }
            }
        };
        self.add_parts(parts, &mut body, scope)?;
        if let Some(inner) =
            self.lines.peek().map(|line| line.indent).filter(|&inner| inner > indent)
        {
            self.block(&mut body, scope, inner, depth)?;
        }
        if body.is_empty() {
            return Err(Error::new(
                span,
                "nothing is repeated",
                "put fields after the colon, or indent the lines below",
            ));
        }
        Ok(Repeat { rows, body, span })
    }

    fn add_parts(
        &mut self,
        parts: Vec<Part>,
        body: &mut Vec<Node>,
        scope: &mut Scope,
    ) -> Result<(), Error> {
        let mut names = IndexSet::new();
        for part in parts {
            if let Part::Field(Some(name), _) = &part
                && !names.insert(name.text.clone())
            {
                let cause = format!("the name {} is used twice on this line", quoted(&name.text));
                return Err(Error::new(name.span.clone(), cause, "rename one of them"));
            }
            body.push(match part {
                Part::Require(condition) => Node::Require(self.condition(&condition, scope)?),
                Part::Field(name, form) => Node::Field(self.field(name, form, scope)?),
            });
        }
        if let Some(Node::Field(last)) =
            body.iter_mut().rfind(|node| !matches!(node, Node::Require(_)))
        {
            last.ends_line = true;
        }
        Ok(())
    }

    fn field(&mut self, name: Option<Name>, form: Form, scope: &mut Scope) -> Result<Field, Error> {
        let kind = match form {
            Form::Integer(range) => {
                let range = self.range(&range, scope)?;
                return Ok(self.integer(
                    name.expect("a range is read only after a name"),
                    range,
                    scope,
                ));
            }
            Form::Integers { length, range, distinct, sorted } => Kind::List {
                length: self.count(&length, scope)?,
                items: Items::Integers {
                    range: self.range(&range, scope)?.into(),
                    distinct,
                    sorted,
                },
            },
            Form::Permutation(length) => {
                Kind::List { length: self.count(&length, scope)?, items: Items::Permutation }
            }
            Form::Characters(length, letters) => Kind::List {
                length: self.count(&length, scope)?,
                items: Items::Characters(alphabet(&letters)?),
            },
            Form::OneOf(words) => {
                let words = words.iter().map(|word| text(word, "a word", 1));
                Kind::OneOf(words.collect::<Result<IndexSet<_>, _>>()?.into_iter().collect())
            }
            Form::Text(words) => Kind::OneOf(vec![text(&words, "some text", usize::MAX)?]),
        };
        let shown =
            name.as_ref().map_or_else(|| "the next field".to_owned(), |name| quoted(&name.text));
        self.others.extend(name.map(|name| name.text));
        Ok(Field { name: shown, kind, ends_line: false })
    }

    fn integer(&mut self, name: Name, range: Range, scope: &mut Scope) -> Field {
        let slot = self.variables.len();
        scope.bind(&name.text, slot);
        let field = Field {
            name: quoted(&name.text),
            kind: Kind::Integer { slot, range },
            ends_line: false,
        };
        self.variables.push(Variable { name: name.text, role: Role::Plain });
        field
    }

    fn count(&mut self, syntax: &Syntax, scope: &Scope) -> Result<Number, Error> {
        let count = syntax.number(scope).map_err(|error| self.explain(error))?;
        self.promote(&count, Role::Count);
        Ok(count)
    }

    fn range(&mut self, syntax: &RangeSyntax, scope: &Scope) -> Result<Range, Error> {
        let range = syntax.resolve(scope).map_err(|error| self.explain(error))?;
        self.promote(&range.hi, Role::UpperBound);
        Ok(range)
    }

    fn condition(&self, syntax: &Syntax, scope: &Scope) -> Result<Condition, Error> {
        syntax.condition(scope).map_err(|error| self.explain(error))
    }

    fn promote(&mut self, number: &Number, role: Role) {
        number
            .slots()
            .for_each(|slot| self.variables[slot].role = role.max(self.variables[slot].role));
    }

    /// Says why a name that the spec does have is unknown at this place.
    fn explain(&self, error: Error) -> Error {
        let name = &self.source[error.span()];
        if !error.cause().starts_with("unknown name") {
            error
        } else if self.variables.iter().any(|variable| variable.name == name) {
            error
                .with_cure("it belongs to a block that has ended; indent this line into that block")
        } else if self.others.iter().any(|other| other == name) {
            error.with_cure("it names a list or a word, and expressions take single integers only")
        } else {
            error
        }
    }
}

/// Up to this many words, with single spaces between them.
fn text(string: &Quoted, what: &str, most_words: usize) -> Result<String, Error> {
    let text: String = string.letters.iter().map(|letter| letter.character).collect();
    let words: Vec<_> = text.split_whitespace().collect();
    if !(1..=most_words).contains(&words.len()) || !words.concat().chars().all(is_token_character) {
        let cure = "write visible characters; each choice of `one_of` is a single word";
        return Err(Error::new(
            string.span.clone(),
            format!("expected {what} between the quotes"),
            cure,
        ));
    }
    Ok(words.join(" "))
}

fn is_token_character(character: char) -> bool {
    !character.is_whitespace() && !character.is_control() && character != '\u{feff}'
}

/// The characters of `"a-c#"`, in their order there.
fn alphabet(string: &Quoted) -> Result<Vec<char>, Error> {
    let refuse = |cause: &str, cure: &str| Err(Error::new(string.span.clone(), cause, cure));
    let mut alphabet = IndexSet::new();
    let mut rest = &string.letters[..];
    while let [first, others @ ..] = rest {
        let (last, after) = match others {
            [Letter { character: '-', escaped: false }, last, after @ ..] => (last, after),
            _ => (first, others),
        };
        if last.character < first.character {
            return refuse(
                "a range of characters is empty",
                "put the lower one first, or write `\\-` for a dash",
            );
        }
        alphabet.extend(first.character..=last.character);
        if alphabet.len() > LARGEST_ALPHABET {
            return refuse("there are more than 65,536 characters", "narrow the ranges");
        }
        rest = after;
    }
    if alphabet.is_empty() || !alphabet.iter().copied().all(is_token_character) {
        return refuse(
            "expected visible characters between the quotes",
            "write them without spaces, as in \"a-z.#\"",
        );
    }
    Ok(alphabet.into_iter().collect())
}
