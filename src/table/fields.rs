//! An answer's JSON as cells: the items of the list that its [`AnswerLayout`] names, and its other fields.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::api::{AnswerLayout, params::json};

/// The columns that place a cell of a grid.
pub const GRID_PLACES: [&str; 2] = ["cell.row", "cell.column"];

/// A column's name, and its value in one answer. A nested field is named by its path: `exact.numerator`.
pub type Cell<'a> = (String, Cow<'a, str>);

/// The members of a JSON object, with their values unread.
type AnswerMembers<'a> = Vec<(String, &'a RawValue)>;

/// The items of a list, column by column.
#[derive(Default)]
pub struct ListItems<'a> {
    pub count: usize,
    pub columns: Vec<(String, ItemColumn<'a>)>,
}

/// What a column holds for each item of a list.
pub enum ItemColumn<'a> {
    /// A value of the answer.
    Values(Vec<&'a RawValue>),
    /// Its position, counted from this number.
    Index(usize),
    /// Its row in a grid of this width.
    GridRow(usize),
    /// Its column in a grid of this width.
    GridColumn(usize),
}

impl<'a> ItemColumn<'a> {
    pub fn cell(&self, item: usize) -> Cow<'a, str> {
        match self {
            Self::Values(values) => values.get(item).map(|value| text(value.get())).unwrap_or_default(),
            Self::Index(from) => (from + item).to_string().into(),
            Self::GridRow(width) => (item / width).to_string().into(),
            Self::GridColumn(width) => (item % width).to_string().into(),
        }
    }
}

/// Takes the items of its list out of an answer, which leaves its other fields.
pub fn split(answer: &[u8], layout: AnswerLayout) -> (ListItems<'_>, AnswerMembers<'_>) {
    let mut others = members(str::from_utf8(answer).unwrap_or_default());
    let mut take =
        |wanted: &str| Some(items(others.remove(others.iter().position(|(name, _)| name == wanted)?).1));
    let values = |name: &str, values| (name.to_owned(), ItemColumn::Values(values));
    let mut columns = Vec::new();
    match layout {
        AnswerLayout::Row => {}
        AnswerLayout::Records(list) => {
            for record in take(list).unwrap_or_default() {
                for (place, (name, value)) in members(record.get()).into_iter().enumerate() {
                    match columns.get_mut(place) {
                        Some((_, ItemColumn::Values(column))) => column.push(value),
                        _ => columns.push(values(&name, vec![value])),
                    }
                }
            }
        }
        AnswerLayout::Sequence { index, from } => {
            columns.push((index.to_owned(), ItemColumn::Index(from)));
            columns.extend(take("counts").map(|counts| values("count", counts)));
            columns.extend(take("exact").map(|exact| values("exact", exact)));
        }
        AnswerLayout::Page { list, column } => columns.extend(take(list).map(|page| values(column, page))),
        AnswerLayout::Grid(column) => {
            let rows = take("grid").unwrap_or_default();
            let width = rows.first().map_or(1, |row| items(row).len());
            let cells = |rows: Vec<_>| rows.into_iter().flat_map(items).collect();
            let places = [ItemColumn::GridRow(width), ItemColumn::GridColumn(width)];
            columns.extend(GRID_PLACES.map(str::to_owned).into_iter().zip(places));
            columns.push(values(column, cells(rows)));
            columns.extend(take("walks").map(|walks| values("walks", cells(walks))));
        }
    }
    let count = columns.iter().find_map(|(_, column)| match column {
        ItemColumn::Values(values) => Some(values.len()),
        _ => None,
    });
    (ListItems { count: count.unwrap_or(0), columns }, others)
}

/// How [`flatten`] writes a list of plain values. A path of squares is always one cell: `0:0 1:2`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListStyle {
    /// In a cell for each item, numbered from 0.
    Numbered,
    /// In one cell, with spaces between the items.
    Joined,
}

/// The cells of an object's members, in order.
pub fn flatten(members: AnswerMembers<'_>, lists: ListStyle) -> Vec<Cell<'_>> {
    let mut cells = Vec::with_capacity(members.len());
    for (name, value) in members {
        flatten_into(name, value, lists, &mut cells);
    }
    cells
}

fn flatten_into<'a>(name: String, value: &'a RawValue, lists: ListStyle, cells: &mut Vec<Cell<'a>>) {
    let parts = match value.get().as_bytes() {
        [b'{', ..] => members(value.get()),
        [b'[', rest @ ..] if lists == ListStyle::Numbered && !rest.starts_with(b"[") => {
            (0..).map(|index: usize| index.to_string()).zip(items(value)).collect()
        }
        _ => return cells.push((name, joined(value, " "))),
    };
    for (part, value) in parts {
        flatten_into(format!("{name}.{part}"), value, lists, cells);
    }
}

fn joined<'a>(value: &'a RawValue, separator: &str) -> Cow<'a, str> {
    if !value.get().starts_with('[') {
        return text(value.get());
    }
    items(value).into_iter().map(|item| joined(item, ":")).collect::<Vec<_>>().join(separator).into()
}

pub fn cell_named<'a>(cells: &'a [Cell<'_>], wanted: &str) -> Option<&'a str> {
    cells.iter().find(|(name, _)| name == wanted).map(|(_, value)| &**value)
}

/// The members of an object that the service wrote itself, and which is therefore valid.
pub fn members(object: &str) -> AnswerMembers<'_> {
    json::members(object).unwrap_or_default()
}

/// The items of a list, or none if `value` is no list.
fn items(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

/// A JSON value as a cell. A number keeps its digits, a string loses its quotes, and `null` is empty.
pub fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|string| string.strip_suffix('"')) {
        Some(string) if string.contains('\\') => {
            serde_json::from_str::<String>(json).map_or(string.into(), Cow::from)
        }
        Some(string) => string.into(),
        None if json == "null" => "".into(),
        None => json.into(),
    }
}
