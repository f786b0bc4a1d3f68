//! The description of one parameter.

use super::json::MOST_VALUES;
use crate::domain::{
    Code, Refusal,
    integer::{self, MOST_DIGITS},
    quote,
};

/// What a parameter's value looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamType {
    /// An integer in a range.
    Integer {
        /// The least value.
        min: u64,
        /// The greatest value.
        max: u64,
    },
    /// An integer of up to [`MOST_DIGITS`] digits.
    Natural,
    /// True or false, and false when absent.
    Boolean,
    /// One of these words, or the parameter's default.
    Keyword(&'static [&'static str]),
    /// Text that the question parses itself.
    Text,
    /// A square of a board. A JSON list of a row and a column is read as `row:column`.
    Square,
    /// A list of squares, kept as one text, since a comma may lie within a square. Repeats of the
    /// parameter, and the items of a JSON list, are joined by semicolons.
    Squares,
    /// Items joined by commas. Repeats of the parameter add more items, and JSON may send a list.
    List,
    /// A [`List`](Self::List) of `key:keys` items, which JSON may also send as an object.
    Mapping,
    /// Text that keeps its spaces. A JSON list of rows is read with a `/` after each row, and a row
    /// may itself be a list of keys and holes.
    Rows,
}

/// A parameter, declared once as a constant. Its parsing, the suggestion for a misspelling, its
/// entry in the spec and its command-line flag all come from this.
#[derive(Clone, Copy, Debug)]
pub struct Param {
    /// Its full name, in snake case.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What its value looks like.
    pub kind: ParamType,
    /// A sentence or two for the spec and `--help`, which add the range, aliases and default.
    pub description: &'static str,
    /// The value that its absence stands for, as a canonical query would write it.
    pub default: Option<&'static str>,
    /// A word that may be sent in place of an integer, which the question reads itself.
    pub word: Option<&'static str>,
    /// A value to show to someone who left it out.
    pub example: Option<&'static str>,
    /// Whether it must be sent, with no alternative.
    pub required: bool,
    /// Whether a smaller value makes a cheaper question, which a refusal may then suggest.
    pub drives_cost: bool,
}

impl Param {
    /// An optional parameter with no alias and no default.
    pub const fn new(name: &'static str, kind: ParamType, description: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            kind,
            description,
            default: None,
            word: None,
            example: None,
            required: false,
            drives_cost: false,
        }
    }

    /// Sets its other names.
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Sets its default.
    pub const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    /// Lets `word` stand in place of its integer.
    pub const fn or_word(self, word: &'static str) -> Self {
        Self { word: Some(word), ..self }
    }

    /// Sets its example.
    pub const fn example(self, value: &'static str) -> Self {
        Self { example: Some(value), ..self }
    }

    /// Marks it as required.
    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// Marks it as an integer whose smaller values make a cheaper question.
    pub const fn drives_cost(self) -> Self {
        Self { drives_cost: true, ..self }
    }

    /// Its full name, then its other ones.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// The words that a keyword may be, its default first.
    pub fn words(&self) -> Vec<&'static str> {
        let ParamType::Keyword(words) = self.kind else { return Vec::new() };
        let others = words.iter().copied().filter(|&word| Some(word) != self.default);
        self.default.into_iter().chain(others).collect()
    }

    /// Some value that it could be given, for trying whether a set of parameters is complete.
    pub fn placeholder(&self) -> String {
        match (self.example.or(self.default), self.kind) {
            (Some(value), _) => value.to_owned(),
            (None, ParamType::Integer { min, max }) => 8.clamp(min, max).to_string(),
            (None, ParamType::Boolean) => "false".to_owned(),
            (None, _) => String::new(),
        }
    }

    /// What a valid value is, in words that complete the sentence "Send …".
    pub fn expected(&self) -> String {
        match self.kind {
            ParamType::Integer { min, max } => format!("an integer from {min} to {}", brief(max)),
            ParamType::Natural => format!("an integer from 0, of at most {MOST_DIGITS} digits"),
            ParamType::Boolean => "true or false".to_owned(),
            ParamType::Keyword(_) => format!("one of {}", self.words().join(", ")),
            ParamType::Text
            | ParamType::Square
            | ParamType::Squares
            | ParamType::List
            | ParamType::Mapping
            | ParamType::Rows => match self.example.or(self.default) {
                Some(example) => format!("text such as `{example}`"),
                None => "text".to_owned(),
            },
        }
    }

    /// Its description, followed by its range, default and aliases.
    pub fn help(&self) -> String {
        let range = match self.kind {
            ParamType::Integer { min, max } => Some(format!("From {min} to {}.", brief(max))),
            ParamType::Natural => Some(format!("Up to {MOST_DIGITS} digits.")),
            _ => None,
        };
        let default = self.default.map(|default| format!("Default: `{default}`."));
        let aliases =
            (!self.aliases.is_empty()).then(|| format!("Also called `{}`.", self.aliases.join("` or `")));
        let sentences = [Some(self.description.to_owned()), range, default, aliases];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Reads an integer in its range.
    pub fn parse_integer(&self, text: &str) -> Result<u64, Refusal> {
        let value = integer::parse_small(text).and_then(|value| match self.kind {
            ParamType::Integer { min, max } if value < min || value > max => Err(integer::Fault::OutOfRange),
            _ => Ok(value),
        });
        value.map_err(|fault| self.invalid(&quote(text), fault))
    }

    /// Refuses a value. `value` is how to name it, and `fault` completes "which …".
    pub(super) fn invalid(&self, value: &str, fault: impl std::fmt::Display) -> Refusal {
        let detail = format!("`{}` is {value}, which {fault}. Send {}.", self.name, self.expected());
        Refusal::invalid(self.name, detail)
    }

    /// Refuses the value that takes a question past [`MOST_VALUES`].
    pub(super) fn too_many(&self) -> Refusal {
        let detail = format!("`{}` takes the question past {MOST_VALUES} values. Send fewer.", self.name);
        Refusal::invalid(self.name, detail)
    }

    /// The refusal for a request that leaves it out.
    pub fn missing(&self) -> Refusal {
        self.missing_with("")
    }

    /// The refusal for a request that leaves out both it and its `alternative`, such as "`hops`".
    pub fn missing_or(&self, alternative: &str) -> Refusal {
        self.missing_with(&format!(", or send {alternative} instead"))
    }

    fn missing_with(&self, advice: &str) -> Refusal {
        let detail = format!("`{}` is missing. Send {}{advice}.", self.name, self.expected());
        Refusal::new(Code::MissingParameter, detail).on(self.name)
    }

    /// The refusal for a value that disagrees with `other`. `how` is a clause, such as "n=5 means hops=4".
    pub fn conflicts_with(&self, other: &Self, how: &str) -> Refusal {
        let detail = format!("`{}` and `{}` conflict: {how}. Send only one of them.", self.name, other.name);
        Refusal::new(Code::ConflictingParameters, detail).on(self.name)
    }
}

/// A limit as people write it, in a notation that the service also reads.
fn brief(limit: u64) -> String {
    match limit {
        ..1_000_000 => limit.to_string(),
        _ if 10u64.pow(limit.ilog10()) == limit => format!("10^{}", limit.ilog10()),
        _ if limit.is_power_of_two() => format!("2^{}", limit.ilog2()),
        _ => limit.to_string(),
    }
}
