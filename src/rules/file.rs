//! From the text of a rules file to a [`Definition`]: TOML outside, our grammar inside the quotes.
//!
//! Walks TOML's own tree and not a derived struct, because every key and value must keep its place
//! in the file, and variables their order.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::definition::{Definition, Variable};
use super::grammar;
use crate::expr::token::shortened;
use crate::expr::{Error, Input, Parsed, Span, Syntax, closest, parse};
use crate::solvers::games::Outcome;
use crate::text::{FORMAT, check_format};

/// The longest rules file.
const MAX_FILE_BYTES: usize = 64 * 1024;

/// The most variables in a state.
const MAX_VARIABLES: usize = 64;

const KEYS: [&str; 8] =
    ["start", "moves", "end", "within", "last_mover_loses", "stuck", "goal", "format"];

type Value<'a> = Spanned<DeValue<'a>>;

/// A key of a table with its value.
#[derive(Clone, Copy)]
struct Entry<'a> {
    key: &'a Spanned<DeString<'a>>,
    value: &'a Value<'a>,
}

/// Undoes what web pages and word processors do to a text: hard spaces, curly quotes, lone
/// carriage returns and Markdown's fences. None of them means anything else in a rules file.
pub(crate) fn tidy(source: &str) -> String {
    let plain = |c: char| match c {
        '\r' => '\n',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        _ if c.is_whitespace() && !c.is_control() => ' ',
        _ => c,
    };
    let text: String = source.replace("\r\n", "\n").chars().map(plain).collect();
    let is_fence = |line: &str| matches!(line.trim(), "```" | "```toml");
    text.split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line }).collect()
}

pub(super) fn read(source: &str) -> Result<Definition, Error> {
    if source.len() > MAX_FILE_BYTES {
        let cause = format!("the file is longer than {MAX_FILE_BYTES} bytes");
        return Err(Error::new(
            0..0,
            cause,
            "write a family of moves once, with `for k in lo..hi`",
        ));
    }
    let document = document(source)?;
    let file = File { source, entries: entries(&document) };
    // Before the keys: a newer file is likely to have keys that this version does not know.
    file.check_format()?;
    file.check_keys()?;

    let start = file.required("start", "start = { n = \"1..30\" }")?;
    let moves = file.required("moves", "moves = [\"n = n - 1\", \"n = n - 3\"]")?;
    let definition = Definition {
        variables: file.variables(start)?,
        start_span: start.key.span(),
        moves: file.list(moves.value, "a move in quotes", grammar::one_move)?,
        within: file.condition("within")?,
        end: file.condition("end")?,
        last_mover_loses: file.condition("last_mover_loses")?,
        stuck: file.find("stuck").map_or(Ok(Outcome::Loss), stuck)?,
        goal: file.condition("goal")?,
    };
    file.check_kind(&definition)?;
    Ok(definition)
}

fn document(source: &str) -> Result<DeTable<'_>, Error> {
    let (table, errors) = DeTable::parse_recoverable(source);
    // TOML wants quotes round a key such as `куча`. It reads one without them all the same, and
    // nobody expects to quote a name, so that complaint alone is dropped.
    let is_foreign_key = |error: &&toml::de::Error| {
        let text = error.span().and_then(|span| source.get(span));
        error.message().starts_with("invalid unquoted key")
            && text.is_some_and(|text| text.chars().all(|c| !c.is_ascii() && !c.is_whitespace()))
    };
    let place = |error: &toml::de::Error| error.span().unwrap_or(0..0);
    match errors.iter().filter(|error| !is_foreign_key(error)).min_by_key(|it| place(it).start) {
        None => Ok(table.into_inner()),
        Some(error) => Err(Error::new(
            place(error),
            format!("this is not valid TOML: {}", error.message()),
            "each key stands once; moves, conditions and ranges go in straight quotes, \
             as in `moves = [\"n = n + 1\", \"n = n * 2\"]`",
        )),
    }
}

fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> = table.iter().map(|(key, value)| Entry { key, value }).collect();
    entries.sort_by_key(|entry| entry.key.span().start);
    entries
}

impl Entry<'_> {
    fn is(&self, key: &str) -> bool {
        self.key.get_ref().replace('-', "_").eq_ignore_ascii_case(key)
    }
}

struct File<'a> {
    source: &'a str,
    entries: Vec<Entry<'a>>,
}

impl<'a> File<'a> {
    fn find(&self, key: &str) -> Option<Entry<'a>> {
        self.entries.iter().copied().find(|entry| entry.is(key))
    }

    fn required(&self, key: &str, example: &str) -> Result<Entry<'a>, Error> {
        self.find(key).ok_or_else(|| {
            let cure = format!("add a line such as `{example}`, above any `[start]` heading");
            Error::new(0..0, format!("the file has no `{key}`"), cure)
        })
    }

    fn check_format(&self) -> Result<(), Error> {
        let Some(Entry { value, .. }) = self.find("format") else { return Ok(()) };
        let format = text(value).and_then(|text| text.parse().ok());
        let checked =
            format.map_or_else(|| Err("there is no such format".to_owned()), check_format);
        let cure = format!("this release reads `format = {FORMAT}`");
        checked.map_err(|cause| Error::new(value.span(), cause, cure))
    }

    fn check_keys(&self) -> Result<(), Error> {
        let mut seen = Vec::new();
        for entry in &self.entries {
            let (written, span) = (entry.key.get_ref(), entry.key.span());
            let Some(key) = KEYS.into_iter().find(|key| entry.is(key)) else {
                let cure = match closest(written, KEYS) {
                    Some(key) => format!("did you mean `{key}`?"),
                    None => format!("the keys are `{}`", KEYS.join("`, `")),
                };
                return Err(Error::new(
                    span,
                    format!("unknown key `{}`", shortened(written)),
                    cure,
                ));
            };
            if seen.contains(&key) {
                return Err(Error::new(span, format!("`{key}` is given twice"), "keep one"));
            }
            seen.push(key);
        }
        Ok(())
    }

    /// Refuses what would be ignored: a game's keys in a puzzle, and costs in a game.
    fn check_kind(&self, definition: &Definition) -> Result<(), Error> {
        if definition.goal.is_some() {
            for key in ["end", "last_mover_loses", "stuck"] {
                if let Some(entry) = self.find(key) {
                    let cause =
                        format!("`{key}` belongs to a game, but `goal` makes this a puzzle");
                    let cure = format!("keep `goal` for one player, or `{key}` for two");
                    return Err(Error::new(entry.key.span(), cause, cure));
                }
            }
        } else if let Some(cost) = definition.moves.iter().find_map(|rule| rule.cost.as_ref()) {
            let cure = "remove the cost, or add a `goal` to make this a puzzle";
            return Err(Error::new(cost.span(), "a move in a game has no cost", cure));
        }
        Ok(())
    }

    fn variables(&self, start: Entry<'a>) -> Result<Vec<Variable>, Error> {
        let entries = start.value.get_ref().as_table().map(entries).unwrap_or_default();
        if entries.is_empty() {
            let cure = "name each variable with its values: `start = { a = 7, b = \"1..69\" }`";
            return Err(Error::new(start.value.span(), "`start` names no variable", cure));
        }
        if let Some(extra) = entries.get(MAX_VARIABLES) {
            let cause = format!("there are more than {MAX_VARIABLES} variables");
            return Err(Error::new(extra.key.span(), cause, "pack several into one number"));
        }
        let variable = |Entry { key, value }| {
            let name = self.inside(key.span(), key.get_ref(), grammar::variable);
            // Under a `[start]` heading TOML takes every later line for a variable.
            let is_stray_key = KEYS.contains(&&**key.get_ref());
            let starts = self.list(value, "a number or a range in quotes", grammar::start_values);
            Ok(Variable {
                name: name.map_err(|error| {
                    error.with_cure("a name is a letter or `_`, then letters, digits and `_`")
                })?,
                starts: match starts {
                    Ok(starts) if is_stray_key && starts[0].lo.is_condition() => {
                        let cause = format!("`{}` is read as a variable here", key.get_ref());
                        return Err(Error::new(key.span(), cause, "move this line above `start`"));
                    }
                    starts => starts?,
                },
            })
        };
        entries.into_iter().map(variable).collect()
    }

    fn condition(&self, key: &str) -> Result<Option<Syntax>, Error> {
        let read =
            |entry: Entry| self.item(entry.value, "a condition in quotes", grammar::condition);
        self.find(key).map(read).transpose()
    }

    /// One or more items. A single one needs no brackets.
    fn list<T>(&self, value: &Value, what: &str, parser: Grammar<T>) -> Result<Vec<T>, Error> {
        match value.get_ref().as_array() {
            Some(items) if items.is_empty() => {
                Err(Error::new(value.span(), "this list is empty", format!("add {what}")))
            }
            Some(items) => items.iter().map(|item| self.item(item, what, parser)).collect(),
            None => Ok(vec![self.item(value, what, parser)?]),
        }
    }

    fn item<T>(&self, value: &Value, what: &str, parser: Grammar<T>) -> Result<T, Error> {
        let text = text(value).ok_or_else(|| {
            let cause = format!("expected {what}, found this {}", value.get_ref().type_str());
            Error::new(value.span(), cause, format!("write {what} here"))
        })?;
        self.inside(value.span(), &text, parser)
    }

    /// Parses `text`, which TOML decoded from `span`, so that errors point into the file. After an
    /// escape such as `\t` they point a little too far left.
    fn inside<T>(&self, span: Span, text: &str, parser: Grammar<T>) -> Result<T, Error> {
        let written = self.source.get(span.clone()).unwrap_or_default();
        let start = span.start + written.find(text).unwrap_or(0);
        let placed = " ".repeat(start) + &text.replace(['\r', '\n'], " ");
        parse(&placed, start..placed.len(), parser)
    }
}

type Grammar<T> = fn(&mut Input<'_>) -> Parsed<T>;

/// A value as our grammar reads it, so that `7`, `1e6` and `true` need no quotes.
fn text(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(integer) => {
            let decimal = i128::from_str_radix(integer.as_str(), integer.radix());
            Some(decimal.map_or_else(|_| integer.to_string(), |decimal| decimal.to_string()))
        }
        DeValue::Float(float) => Some(float.as_str().to_owned()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

fn stuck(Entry { value, .. }: Entry) -> Result<Outcome, Error> {
    match text(value).unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "lose" => Ok(Outcome::Loss),
        "win" => Ok(Outcome::Win),
        "draw" => Ok(Outcome::Draw),
        _ => Err(Error::new(
            value.span(),
            "this is not something that a player without a move can get",
            "write \"lose\", \"win\" or \"draw\"",
        )),
    }
}
