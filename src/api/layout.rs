//! How an answer becomes the rows of a table.

/// Which list of an answer gets a row for each of its items. `format=csv`, `--format table` and the
/// tables of many questions all follow from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerLayout {
    /// None does: the answer is one row.
    Row,
    /// The list of objects with this name, whose fields are the columns.
    Records(&'static str),
    /// The list `counts`, and the list `exact` beside it.
    Sequence {
        /// The name of the column that numbers the terms.
        index: &'static str,
        /// The number of the first term.
        from: usize,
    },
    /// A list of plain values, which is one page of a longer one if the answer has a `next_offset`.
    Page {
        /// The list's name in the answer.
        list: &'static str,
        /// The name of its column.
        column: &'static str,
    },
    /// The rows of `grid`, and those of `walks` beside them. The text names what a cell of `grid` holds.
    Grid(&'static str),
}
