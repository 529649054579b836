//! The types of the language, and what an entry declares of each argument.

use std::fmt;

use crate::error::{Error, Result};
use crate::value::Value;

/// What is known of a value before any graph is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// An integer, a fraction, `inf`, `none` or `never`.
    Number,
    Bool,
    /// One of these words.
    Words(Vec<&'static str>),
    Text,
    /// The label of a vertex: a number or text.
    Vertex,
    List(Box<Type>),
    Graph,
    /// Many graphs, one after another.
    Graphs,
    /// Known only when it is evaluated.
    Any,
}

impl Type {
    pub(crate) fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    pub(crate) fn words(&self) -> &[&'static str] {
        if let Self::Words(words) = self { words } else { &[] }
    }

    /// Whether some value has both types.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => *known != Self::Graphs,
            (Self::Vertex, Self::Number | Self::Text) | (Self::Number | Self::Text, Self::Vertex) => true,
            (Self::Words(these), Self::Words(those)) => these.iter().any(|word| those.contains(word)),
            (Self::List(these), Self::List(those)) => these.overlaps(those),
            _ => self == other,
        }
    }

    pub(crate) fn includes(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Any, _) | (Self::Bool, Value::Bool(_)) | (Self::Graph, Value::Graph(_)) => true,
            (Self::Text | Self::Vertex, Value::Text(_)) | (Self::Vertex, Value::Integer(_)) => true,
            (Self::Number, _) => value.ratio().is_some() || value.is_infinite(),
            (Self::Words(words), Value::Word(word)) => words.contains(&&**word),
            (Self::Words(words), Value::Term(word, _)) => words.contains(word),
            (Self::List(item), Value::List(items)) => items.iter().all(|value| item.includes(value)),
            _ => false,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number => f.write_str("a number"),
            Self::Bool => f.write_str("true or false"),
            Self::Words(words) => match &words[..] {
                [] => f.write_str("a word"),
                [word] => write!(f, "the word `{word}`"),
                [most @ .., last] => write!(f, "`{}` or `{last}`", most.join("`, `")),
            },
            Self::Text => f.write_str("quoted text"),
            Self::Vertex => f.write_str("a vertex"),
            Self::List(item) if **item == Self::Any => f.write_str("a list"),
            Self::List(item) => write!(f, "a list, each item {item}"),
            Self::Graph => f.write_str("a graph"),
            Self::Graphs => f.write_str("a sequence of graphs"),
            Self::Any => f.write_str("a value"),
        }
    }
}

/// What happens when an argument is left out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Presence {
    Required,
    Default(Value),
    Optional,
    /// It takes all the remaining unnamed arguments, at least one, as a list.
    Repeated,
}

/// One argument of an entry.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) accepts: Type,
    pub(crate) presence: Presence,
    /// If set, the argument is a whole number, and this is the least allowed.
    pub(crate) least: Option<i64>,
}

impl Parameter {
    pub(crate) fn new(name: &str, accepts: Type) -> Self {
        Self { name: name.to_owned(), accepts, presence: Presence::Required, least: None }
    }

    /// A whole number of at least `least`.
    pub(crate) fn integer(name: &str, least: i64) -> Self {
        Self { least: Some(least), ..Self::new(name, Type::Number) }
    }

    /// One of `words`, of which the first is the default.
    pub(crate) fn choice(name: &str, words: &[&'static str]) -> Self {
        Self::new(name, Type::Words(words.to_vec())).or(Value::word(words[0]))
    }

    pub(crate) fn or(self, default: impl Into<Value>) -> Self {
        Self { presence: Presence::Default(default.into()), ..self }
    }

    pub(crate) fn optional(self) -> Self {
        Self { presence: Presence::Optional, ..self }
    }

    pub(crate) fn repeated(self) -> Self {
        Self { presence: Presence::Repeated, ..self }
    }

    /// Refuses a value that this argument, or one item of a repeated argument, cannot take.
    pub(crate) fn check(&self, entry: &str, value: &Value) -> Result<()> {
        let wanted = match self.least {
            Some(least) if value.as_integer().is_some_and(|number| number >= least) => return Ok(()),
            Some(i64::MIN) => "a whole number".to_owned(),
            Some(least) => format!("a whole number of at least {least}"),
            None if self.accepts.includes(value) => return Ok(()),
            None => self.accepts.to_string(),
        };
        Err(Error::refused(format!("`{}` of `{entry}` must be {wanted}, not {}", self.name, value.source()))
            .with_hint(format!("`graphgames list {entry}` describes its arguments")))
    }
}
