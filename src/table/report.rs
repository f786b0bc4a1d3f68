//! The answered copy of a table, in any format, whichever format the table came in.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    cells::{BOM, CSV_MEDIA_TYPE, LINES_MEDIA_TYPE},
    columns::{ANSWER_PREFIX, AnswerColumns, CLOSING_COLUMNS, TOTAL_PREFIX},
    entry::{CellStyle, RowEntry, RowStatus},
    fields::{self, Cell, ListItems, ListStyle, cell_named},
    json_entry::{self, JsonOutcome},
    question,
    rows::{Header, TableRow},
    template::{TableFormat, Template},
};
use crate::{
    api::{AnswerLayout, params::normalize_name},
    domain::Refusal,
    engine::Solvable,
};

/// Asks the rows of one table, and writes them back. The copy is its [`head`](Self::head), an
/// [`entry`](Self::entry) for each row, and its [`tail`](Self::tail).
pub struct Report {
    template: Template,
    header: Header,
    form: ReportForm,
}

enum ReportForm {
    JsonLines,
    JsonList,
    /// Lines of cells, in which these columns follow the table's own.
    Cells(CellStyle, Vec<String>),
}

impl Report {
    /// `is_list` says whether the table came as a JSON list.
    pub(super) fn new(template: Template, header: Header, format: TableFormat, is_list: bool) -> Self {
        let added = || {
            let is_given = |name: &str| {
                template.params.named(name).is_some_and(|param| template.params.has(param))
                    || header.params.iter().flatten().any(|param| param.name == name)
            };
            let closing =
                CLOSING_COLUMNS.into_iter().filter(|&name| name != "ok" || template.check.is_some());
            AnswerColumns::of(template.endpoint, is_given).names.into_iter().chain(closing.map(str::to_owned))
        };
        let form = match format {
            TableFormat::Json if is_list => ReportForm::JsonList,
            TableFormat::Json => ReportForm::JsonLines,
            TableFormat::Csv => ReportForm::Cells(CellStyle::Csv(header.dialect), added().collect()),
            TableFormat::Text => ReportForm::Cells(CellStyle::Text, added().collect()),
        };
        Self { template, header, form }
    }

    /// Whether a column is held against the answers.
    pub fn is_checked(&self) -> bool {
        self.template.check.is_some()
    }

    /// The media type of the copy.
    pub fn media_type(&self) -> &'static str {
        match self.form {
            ReportForm::JsonLines => LINES_MEDIA_TYPE,
            ReportForm::JsonList => "application/json",
            ReportForm::Cells(..) => CSV_MEDIA_TYPE,
        }
    }

    /// What comes before the first row.
    pub fn head(&self) -> Vec<u8> {
        let (style, added) = match &self.form {
            ReportForm::JsonLines => return Vec::new(),
            ReportForm::JsonList => return b"[".into(),
            ReportForm::Cells(style, added) => (style, added),
        };
        let taken: HashSet<_> = self.header.names.iter().map(|name| normalize_name(name)).collect();
        let free_name = |field: &String| {
            let mut name = field.clone();
            while taken.contains(name.as_str()) {
                name.insert_str(0, ANSWER_PREFIX);
            }
            name
        };
        let mut head = if style.dialect().has_bom { BOM.to_vec() } else { Vec::new() };
        for name in self.header.names.iter().cloned().chain(added.iter().map(free_name)) {
            style.write_cell(&name, &mut head);
            head.push(style.dialect().separator);
        }
        end_line(*style, &mut head);
        head
    }

    /// What comes after the last row.
    pub fn tail(&self) -> &'static [u8] {
        if matches!(self.form, ReportForm::JsonList) { b"\n]\n" } else { b"" }
    }

    /// The question that `row` asks.
    ///
    /// Refuses a row that cannot be read, or that asks no valid question. The other rows are not affected.
    pub fn question(&self, row: &TableRow) -> Result<Arc<dyn Solvable>, Refusal> {
        question::of_row(&self.template, &self.header, row)
    }

    /// A sentence on a cell of `row` that is taken as it stands, though a spreadsheet may have rounded it.
    pub fn warning(&self, row: &TableRow) -> Option<String> {
        question::warning(&self.template, &self.header, row)
    }

    /// At most how many bytes `row` takes without its answer, in memory or written once.
    pub fn size_of(&self, row: &TableRow) -> usize {
        // In JSON a control character takes six bytes.
        let escapes =
            |text: &str| 5 * text.bytes().filter(|&byte| byte < b' ' || b"\"\\".contains(&byte)).count();
        let names = match self.form {
            ReportForm::Cells(..) => 0,
            _ => self.header.names.iter().map(|name| name.len() + escapes(name)).sum(),
        };
        let missing_cells = self.header.names.len().saturating_sub(row.cells.len());
        row.size() + escapes(row.cells.as_slice()) + size_of::<usize>() * missing_cells + names
    }

    /// The row at this `index`, with its answer (given as JSON) or its refusal.
    pub fn entry<'a>(
        &self,
        index: usize,
        row: &TableRow,
        outcome: Result<&'a [u8], &Refusal>,
    ) -> RowEntry<'a> {
        let is_cells = matches!(self.form, ReportForm::Cells(..));
        let (items, mut cells) = match outcome {
            Ok(answer) if is_cells || self.template.check.is_some() => {
                let (items, others) = fields::split(answer, self.template.endpoint.layout);
                (items, fields::flatten(others, ListStyle::Joined))
            }
            _ => Default::default(),
        };
        let ok = match outcome.map_or(Ok(None), |_| self.agrees(row, &cells)) {
            Ok(ok) => ok,
            Err(refusal) => return self.entry(index, row, Err(&refusal)),
        };
        let status = match (outcome, ok) {
            (Err(refusal), _) => RowStatus::Failed(refusal.code),
            (Ok(_), Some(false)) => RowStatus::Differs,
            (Ok(_), _) => RowStatus::Answered,
        };
        let mut entry = RowEntry { status, shared: Vec::with_capacity(256), gaps: Vec::new(), items };
        if let ReportForm::Cells(style, added) = &self.form {
            cells.extend(ok.map(|ok| ("ok".to_owned(), ok.to_string().into())));
            let error = |refusal: &Refusal| format!("{}: {refusal}", <&str>::from(refusal.code));
            cells.extend(outcome.err().map(|refusal| ("error".to_owned(), error(refusal).into())));
            self.write_own_cells(row, *style, &mut entry.shared);
            self.write_added_cells(added, &cells, *style, &mut entry);
        } else {
            let is_list = matches!(self.form, ReportForm::JsonList);
            entry.shared.extend((is_list && index > 0).then_some(b','));
            entry.shared.extend(is_list.then_some(b'\n'));
            json_entry::write(
                &self.template,
                &self.header,
                row,
                JsonOutcome { outcome, ok },
                &mut entry.shared,
            );
            entry.shared.extend((!is_list).then_some(b'\n'));
        }
        entry
    }

    /// Whether the row's checked cell agrees with its `answer`, if a column is checked.
    fn agrees(&self, row: &TableRow, answer: &[Cell<'_>]) -> Result<Option<bool>, Refusal> {
        let Some(check) = &self.template.check else { return Ok(None) };
        let checked = row.named_cells(&self.header).find(|(name, _)| self.template.is_checked(name));
        let cell = checked.map_or("", |(_, cell)| cell);
        let cell = if row.members.is_some() { fields::text(cell) } else { cell.into() };
        check.agrees(&cell, self.header.dialect.has_decimal_comma(), answer).map(Some)
    }

    fn write_own_cells(&self, row: &TableRow, style: CellStyle, out: &mut Vec<u8>) {
        let members =
            row.members.as_ref().map(|members| members.iter().zip(&row.cells).collect::<HashMap<_, _>>());
        for (index, (name, param)) in self.header.names.iter().zip(&self.header.params).enumerate() {
            let cell = match &members {
                None => row.cells.get(index).map(Cow::from),
                Some(members) => members.get(name.as_str()).map(|json| json_entry::as_cell(json, *param)),
            };
            style.write_cell(&cell.unwrap_or_default(), out);
            out.push(style.dialect().separator);
        }
    }

    fn write_added_cells(
        &self,
        added: &[String],
        cells: &[Cell<'_>],
        style: CellStyle,
        entry: &mut RowEntry<'_>,
    ) {
        let RowEntry { shared, gaps, items: ListItems { count, columns }, .. } = entry;
        let is_grid = matches!(self.template.endpoint.layout, AnswerLayout::Grid(_));
        for name in added {
            if let Some(column) = columns.iter().position(|(item, _)| *count > 0 && item == name) {
                gaps.push((shared.len(), column));
            } else {
                let field = name.strip_prefix(TOTAL_PREFIX).filter(|_| is_grid).unwrap_or(name);
                style.write_cell(cell_named(cells, field).unwrap_or_default(), shared);
            }
            shared.push(style.dialect().separator);
        }
        end_line(style, shared);
    }
}

/// Replaces the separator after a line's last cell by the line's end.
fn end_line(style: CellStyle, line: &mut Vec<u8>) {
    line.pop();
    line.extend_from_slice(style.dialect().line_end.as_bytes());
}
