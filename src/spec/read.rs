//! Reads an input by its spec, and names the line that breaks it.

use std::fmt::Display;

use super::MOST_TOKENS;
use super::model::{Field, Items, Kind, Node, Repeat, Spec};
use super::sample::{Block, Value};
use crate::expr::{Error, Number};
use crate::text::{InputError, Reader, quoted};

impl Spec {
    pub(super) fn read(&self, reader: &mut Reader) -> Result<Block, InputError> {
        reader.allow_words_of(4 * MOST_TOKENS as usize);
        Reading { spec: self, reader, slots: self.slots(), mid_line: false, tokens: 0 }
            .block(&self.body)
    }
}

struct Reading<'a, 'r> {
    spec: &'a Spec,
    reader: &'a mut Reader<'r>,
    slots: Vec<i64>,
    /// Whether a token of the spec's current line has been read.
    mid_line: bool,
    tokens: u64,
}

impl<'r> Reading<'_, 'r> {
    fn block(&mut self, body: &[Node]) -> Result<Block, InputError> {
        body.iter().map(|node| self.node(node)).collect()
    }

    fn node(&mut self, node: &Node) -> Result<Value, InputError> {
        match node {
            Node::Repeat(repeat) => self.rows(repeat).map(Value::Rows),
            Node::Field(field) => {
                let value = self.field(field)?;
                if field.ends_line {
                    self.end_line()?;
                }
                Ok(value)
            }
            Node::Require(condition) if self.computed(condition.holds(&self.slots))? => {
                Ok(Value::One(0))
            }
            Node::Require(condition) => {
                let values = self.spec.describe(condition.slots(), &self.slots);
                Err(self
                    .reader
                    .error(format!("`require {}` does not hold for {values}", condition.text())))
            }
        }
    }

    fn rows(&mut self, repeat: &Repeat) -> Result<Vec<Block>, InputError> {
        let count = self.computed(repeat.rows.count(&self.slots))?;
        self.reserve(count, repeat.rows.counter())?;
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        for _ in 0..count {
            lines.push(self.reader.next_line()?.unwrap_or_default());
            rows.push(self.block(&repeat.body)?);
        }
        repeat.check_shape(&rows, &self.slots).map_err(|breach| InputError {
            line: lines.get(breach.edge).copied().unwrap_or(self.reader.line()),
            message: format!("{}, which the spec forbids", breach.cause),
        })?;
        Ok(rows)
    }

    fn field(&mut self, Field { name, kind, .. }: &Field) -> Result<Value, InputError> {
        match kind {
            Kind::Integer { slot, range } => {
                let range = self.computed(range.eval(&self.slots))?;
                self.slots[*slot] = self.token(name)?.number(name, range)?;
                Ok(Value::One(self.slots[*slot]))
            }
            Kind::OneOf(words) => self.choice(name, words).map(Value::One),
            Kind::List { length, items } => {
                let count = self.computed(length.eval(&self.slots))?;
                self.reserve(count, length)?;
                let values = self.computed(items.values(count, &self.slots))?;
                let list = match items {
                    Items::Characters(alphabet) if count > 0 => {
                        self.characters(name, count, alphabet)?
                    }
                    _ => (1..=count)
                        .map(|place| {
                            let what = format_args!("number {place} of {name}");
                            self.token(what)?.number(what, values.clone())
                        })
                        .collect::<Result<_, _>>()?,
                };
                match items.disorder(&list) {
                    Some(cause) => Err(self.reader.error(format!("{name} {cause}"))),
                    None => Ok(Value::List(list)),
                }
            }
        }
    }

    fn choice(&mut self, name: &str, choices: &[String]) -> Result<i64, InputError> {
        let words = choices[0].split(' ').map(|_| self.token(name)?.word(name));
        let text = words.collect::<Result<Vec<_>, _>>()?.join(" ");
        let exactly = choices.iter().position(|choice| *choice == text);
        let found = exactly
            .or_else(|| choices.iter().position(|c| c.to_lowercase() == text.to_lowercase()));
        found.map(|place| place as i64).ok_or_else(|| {
            let choices: Vec<_> = choices.iter().map(|choice| quoted(choice)).collect();
            self.reader.error(format!(
                "{name} is {}; it must be {}",
                quoted(&text),
                choices.join(" or ")
            ))
        })
    }

    fn characters(
        &mut self,
        name: &str,
        length: i64,
        alphabet: &[char],
    ) -> Result<Vec<i64>, InputError> {
        let word = self.token(name)?.word(name)?;
        let found = word.chars().count();
        if found as i64 != length {
            return Err(self
                .reader
                .error(format!("{name} has {found} characters; it must have {length}")));
        }
        let place = |character: char| {
            alphabet
                .iter()
                .position(|&known| known == character)
                .map(|place| place as i64)
                .ok_or_else(|| {
                    let character = quoted(&character.to_string());
                    self.reader.error(format!(
                        "{name} holds {character}, which the spec does not allow there"
                    ))
                })
        };
        word.chars().map(place).collect()
    }

    /// The reader, once it is sure that the next token is on the line that is being read.
    fn token(&mut self, what: impl Display) -> Result<&mut Reader<'r>, InputError> {
        if self.mid_line && self.reader.next_line()? > Some(self.reader.line()) {
            return Err(self
                .reader
                .error(format!("the line ends before {what}; add it to this line")));
        }
        self.mid_line = true;
        Ok(self.reader)
    }

    fn end_line(&mut self) -> Result<(), InputError> {
        if std::mem::take(&mut self.mid_line)
            && self.reader.next_line()? == Some(self.reader.line())
        {
            let extra = quoted(&self.reader.word("a token")?);
            return Err(self
                .reader
                .error(format!("{extra} is one token too many; end the line before it")));
        }
        Ok(())
    }

    fn reserve(&mut self, count: i64, counter: &Number) -> Result<(), InputError> {
        let counter = counter.text();
        let Ok(count) = u64::try_from(count) else {
            return Err(self
                .reader
                .error(format!("`{counter}` makes a count of {count}; it must be at least 0")));
        };
        self.tokens = self.tokens.saturating_add(count);
        if self.tokens > MOST_TOKENS {
            let message =
                format!("`{counter}` makes more than {MOST_TOKENS} tokens; give a smaller input");
            return Err(self.reader.error(message));
        }
        Ok(())
    }

    fn computed<T>(&self, result: Result<T, Error>) -> Result<T, InputError> {
        result.map_err(|error| self.reader.error(error))
    }
}
