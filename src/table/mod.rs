//! Tables, in and out.
//!
//! Many questions: [`read_file`] and [`expand_ranges`] each make a [`Table`], with one question on each
//! row. Its [`Report`] gives a row's question, and writes the row back with the answer beside it. The
//! command line and `/batch` differ only in how they get the rows answered.
//!
//! One answer: a [`Sheet`] lays it out in rows, as CSV or as aligned text.
//!
//! Both work from an answer's JSON, its schema and its route's [`AnswerLayout`](crate::api::AnswerLayout), so a new
//! question needs nothing here.

mod cells;
mod check;
mod columns;
mod entry;
mod fields;
mod json_entry;
mod numbers;
mod question;
mod read;
mod report;
mod rows;
mod sheet;
mod template;
mod text;

pub use self::{
    cells::{CSV_MEDIA_TYPE, LINES_MEDIA_TYPE},
    check::{CHECK, Comparison, TOLERANCE},
    entry::RowStatus,
    read::{Table, expand_ranges, read_file},
    report::Report,
    rows::{Rows, TableRow, stopped_at},
    sheet::{NextPage, Sheet},
    template::{TableFormat, Template},
};
