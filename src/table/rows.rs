//! A table of questions, whatever its format.

use crate::{
    api::{
        Endpoint, ParsedQuestion,
        params::{Param, Params},
    },
    domain::{Code, Refusal, quote},
};

/// What all the rows of a table have in common.
pub struct Template {
    /// The question that each row asks.
    pub endpoint: &'static Endpoint,
    /// The values that hold for every row.
    pub params: Params,
    /// Appends a refusal as JSON. A problem has an HTTP status, which this module knows nothing about.
    pub write_problem: fn(&Refusal, &mut Vec<u8>),
}

impl Template {
    /// The parameter that the column called `name` gives, or `None` if it is only carried through.
    ///
    /// Refuses a name that was probably meant for a parameter, since ignoring it would change the question.
    pub(super) fn column(&self, name: &str) -> Result<Option<&'static Param>, Refusal> {
        if let Some(param) = self.params.named(name) {
            return Ok(Some(param));
        }
        let Some(likely) = self.params.suggestion(name) else { return Ok(None) };
        let detail = format!(
            "The column {} is not a parameter here. Did you mean `{likely}`? If it is only to be carried \
             through, give it another name.",
            quote(name.trim()),
        );
        Err(Refusal::new(Code::UnknownParameter, detail))
    }
}

/// A table that is being read. Its answered copy is `head`, the rows with `separator` between them, and `tail`.
pub struct Table<'a> {
    /// The media type of the table, and of its copy.
    pub media_type: &'static str,
    /// What comes before the first row.
    pub head: Vec<u8>,
    /// What comes between two rows.
    pub separator: &'static [u8],
    /// What comes after the last row.
    pub tail: &'static [u8],
    /// The rows that have not been read yet.
    pub rows: Rows<'a>,
}

/// The rows of a table. An error means that the rest of the file cannot be read, so reading must stop there.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<Box<dyn TableRow>, Refusal>> + Send + 'a>;

/// Adds to an error from [`Rows`] where it happened, which is after this many rows were `read`.
pub fn stopped_at(read: usize, mut refusal: Refusal) -> Refusal {
    refusal.detail.insert_str(0, &format!("Reading stopped at row {}. ", read + 1));
    refusal
}

/// One row of a table.
pub trait TableRow: Send + Sync {
    /// The question that the row asks.
    ///
    /// Refuses a row that cannot be read, or that asks no valid question. The other rows are not affected.
    fn question(&self) -> Result<ParsedQuestion, Refusal>;

    /// Appends the row to `out`, with its answer (given as JSON) or its refusal.
    fn write(&self, outcome: Result<&[u8], &Refusal>, out: &mut Vec<u8>);

    /// About how many bytes the row takes without its answer, in memory or when it is written.
    fn size(&self) -> usize;
}
