//! The names that an expression may use, and the slot in which each has its value.

use super::token::shortened;
use super::{Error, Span};

/// Names and their slots. Clone it to open an inner scope.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
struct Binding {
    name: String,
    slot: usize,
}

impl Scope {
    /// These names, in slots 0, 1, 2 and so on.
    #[cfg(any(test, fuzzing))]
    pub(crate) fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Scope {
        let bind = |(slot, name): (usize, &str)| Binding { name: name.to_owned(), slot };
        Scope { bindings: names.into_iter().enumerate().map(bind).collect() }
    }

    /// Adds a name, which hides any earlier one that is spelled the same.
    pub(crate) fn bind(&mut self, name: &str, slot: usize) {
        self.bindings.push(Binding { name: name.to_owned(), slot });
    }

    pub(crate) fn slot(&self, name: &str) -> Option<usize> {
        self.bindings.iter().rfind(|binding| binding.name == name).map(|binding| binding.slot)
    }

    /// The slot of `name`, or an error at `span` that suggests a known name.
    pub(crate) fn resolve(&self, name: &str, span: Span) -> Result<usize, Error> {
        self.slot(name).ok_or_else(|| {
            Error::new(span, format!("unknown name `{}`", shortened(name)), self.advice(name))
        })
    }

    fn advice(&self, unknown: &str) -> String {
        const LISTED: usize = 12;
        let names = self.bindings.iter().map(|binding| binding.name.as_str());
        if let Some(known) = closest(unknown, names.clone()) {
            return format!("did you mean `{}`?", shortened(known));
        }
        if self.bindings.is_empty() {
            return "no names are known here; write a number".to_owned();
        }
        let listed: Vec<_> =
            names.clone().take(LISTED).map(|name| format!("`{}`", shortened(name))).collect();
        let more = if self.bindings.len() > LISTED { " and more" } else { "" };
        // Cyrillic `а` and Latin `a` look the same, and the list alone would only baffle.
        let mixed = names.clone().any(|name| name.is_ascii() != unknown.is_ascii());
        let warning = if mixed { "; letters of two alphabets can look alike" } else { "" };
        format!("the names known here are {}{more}{warning}", listed.join(", "))
    }
}

/// The candidate of which `word` is most likely a misspelling, if any is near enough.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let folded = |text: &str| shortened(text).to_lowercase();
    let word = folded(word);
    let distances = candidates.into_iter().map(|it| (strsim::osa_distance(&word, &folded(it)), it));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= word.chars().count() / 3).then_some(nearest)
}
