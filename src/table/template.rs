//! What all the rows of a table have in common.

use super::check::Comparison;
use crate::{
    api::{
        Endpoint,
        params::{Format, Param, Params},
    },
    domain::{Code, Refusal, quote},
};

/// What a caller asks of a table as a whole.
pub struct Template {
    /// The question that each row asks.
    pub endpoint: &'static Endpoint,
    /// The values that hold for every row.
    pub params: Params,
    /// The format in which the table comes back, if not its own.
    pub format: Option<TableFormat>,
    /// The column to hold against the answers.
    pub check: Option<Comparison>,
    /// Appends a refusal as JSON. A problem has an HTTP status, which this module knows nothing about.
    pub write_problem: fn(&Refusal, &mut Vec<u8>),
}

/// A format that a table can be asked to come back in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    /// JSON Lines, unless the table came as a list.
    Json,
    /// CSV, in the table's own dialect if it has one.
    Csv,
    /// Lines of printable text with a tab between the cells, for the caller to align.
    Text,
}

impl From<Format> for TableFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Json => Self::Json,
            Format::Csv => Self::Csv,
        }
    }
}

impl Template {
    /// The template of a table that gives every parameter itself, and comes back in its own format.
    pub fn new(endpoint: &'static Endpoint, write_problem: fn(&Refusal, &mut Vec<u8>)) -> Self {
        Self { endpoint, params: endpoint.params(), format: None, check: None, write_problem }
    }

    /// The parameter that the column called `name` gives, or `None` if it is only carried through.
    ///
    /// Refuses a name that was probably meant for a parameter, since ignoring it would change the question.
    pub(super) fn column(&self, name: &str) -> Result<Option<&'static Param>, Refusal> {
        if name.is_empty() || self.is_checked(name) {
            return Ok(None);
        }
        if let Some(param) = self.params.named(uncommented(name)) {
            return Ok(Some(param));
        }
        let likely = self.params.suggestions(name);
        if likely.is_empty() {
            return Ok(None);
        }
        let detail = format!(
            "The column {} is not a parameter here. Did you mean `{}`? If it is only to be carried \
             through, give it another name.",
            quote(name.trim()),
            likely.join("` or `"),
        );
        Err(Refusal::new(Code::UnknownParameter, detail))
    }

    /// Whether the column called `name` is the one that `check` names.
    pub(super) fn is_checked(&self, name: &str) -> bool {
        self.check.as_ref().is_some_and(|check| check.is_of(name) || check.is_of(uncommented(name)))
    }

    /// What the question would still lack, if a row gave a value to each of these `columns`.
    pub(super) fn lacking(&self, columns: impl Iterator<Item = &'static Param>) -> Option<Refusal> {
        let mut params = self.params.clone();
        for param in columns {
            if !params.has(param) {
                params.add(param, &param.placeholder()).ok()?;
            }
        }
        self.endpoint.ask(&params).err().filter(|refusal| refusal.code == Code::MissingParameter)
    }
}

/// `numpy.savetxt` writes its header as a comment, so its first column is called `# n`.
fn uncommented(name: &str) -> &str {
    name.trim_start().trim_start_matches('#')
}
