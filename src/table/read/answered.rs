//! Finds what an earlier answer added to a table, so that it is dropped and written anew.
//!
//! Kept, it would go stale beside the new answers, and its `method` or `exact` would be read as a parameter.

use std::ops::Range;

use csv::StringRecord;
use serde_json::value::RawValue;

use crate::{
    api::{AnswerLayout, Endpoint, MODULUS, params::normalize_name},
    table::{
        columns::{ANSWER_PREFIX, AnswerColumns, CLOSING_COLUMNS},
        fields::{self, GRID_PLACES},
        json_entry::INPUT_PREFIX,
        rows::TableRow,
    },
};

/// The columns that an earlier answer added to a CSV table.
#[derive(Default)]
pub struct AddedColumns {
    pub run: Range<usize>,
    modulus: Option<usize>,
    /// The columns with no name, such as the index that pandas writes, which differs on every line.
    unnamed: Vec<usize>,
    /// The columns that tell the items of a list apart, if the table has a line for each.
    item: Vec<usize>,
    /// Whether the first item can come again within its list, as in a sample.
    items_may_repeat: bool,
    /// The row's own named cells and the item, on the first line of the latest row.
    first_line: Option<(StringRecord, StringRecord)>,
}

impl AddedColumns {
    /// The run of the route's fields that ends in `query` and `error`. It is empty if the header has none.
    ///
    /// The fields must be in their own order, so that the table's own `method` just before them is not
    /// taken for one.
    pub fn find(names: &[String], endpoint: &Endpoint) -> Self {
        let field = |index: usize| normalize_name(&names[index]).trim_start_matches(ANSWER_PREFIX).to_owned();
        let Some(last) =
            (1..names.len()).rfind(|&index| field(index) == "error" && field(index - 1) == "query")
        else {
            return Self::default();
        };
        let AnswerColumns { names: answer, has_items } = AnswerColumns::of(endpoint, |_| true);
        let mut earlier = answer.iter().map(String::as_str).chain(CLOSING_COLUMNS).rev();
        let length = (0..=last).rev().take_while(|&index| earlier.any(|name| name == field(index))).count();
        let run = last + 1 - length..last + 1;

        let column = |name: &str| run.clone().find(|&index| field(index) == name);
        let item_width = match endpoint.layout {
            AnswerLayout::Grid(_) => GRID_PLACES.len(),
            _ => has_items.into(),
        };
        Self {
            modulus: column(MODULUS.name),
            unnamed: (0..names.len()).filter(|&index| names[index].trim().is_empty()).collect(),
            item: answer[..item_width].iter().filter_map(|name| column(name)).collect(),
            items_may_repeat: matches!(endpoint.layout, AnswerLayout::Page { .. }),
            first_line: None,
            run,
        }
    }

    /// The row that a `line` of the file holds, unless it is only a further item of the row before.
    pub fn own_row(&mut self, line: StringRecord) -> Option<TableRow> {
        if self.run.is_empty() {
            return Some(TableRow::of_cells(line));
        }
        let own = line.iter().enumerate().filter(|(index, _)| !self.run.contains(index));
        let cells: StringRecord = own.clone().map(|(_, cell)| cell).collect();
        let named: StringRecord =
            own.filter(|(index, _)| !self.unnamed.contains(index)).map(|(_, cell)| cell).collect();
        let item: StringRecord = self.item.iter().filter_map(|&index| line.get(index)).collect();
        if let Some((first_cells, first_item)) = &self.first_line
            && *first_cells == named
            && !matches!(item.as_slice(), "" | "NA")
            && (self.items_may_repeat || *first_item != item)
        {
            return None;
        }
        self.first_line = Some((named, item));
        let earlier_modulus = self.modulus.and_then(|index| line.get(index)).map(str::to_owned);
        Some(TableRow { earlier_modulus, ..TableRow::of_cells(cells) })
    }
}

/// Removes from a JSON row what an earlier answer added, and returns that answer's modulus.
pub fn remove_added_members(members: &mut Vec<(String, &RawValue)>) -> Option<String> {
    let member = |json: &RawValue, wanted: &str| {
        let mut members = fields::members(json.get()).into_iter();
        members.find(|(name, _)| name == wanted).map(|(_, value)| fields::text(value.get()).into_owned())
    };
    let outcome = members.iter().position(|(name, value)| match name.as_str() {
        "answer" => member(value, "query").is_some(),
        "error" => member(value, "code").is_some(),
        _ => false,
    })?;
    let modulus = member(members[outcome].1, MODULUS.name);

    // An `ok` before the outcome is the row's own.
    let later = members.split_off(outcome);
    members.extend(later.into_iter().filter(|(name, _)| name != "ok"));
    // A data frame gives every row both names, with `null` for the one that it lacked.
    members.retain(|(name, _)| name != "answer" && name != "error");
    let has_own_ok = members.iter().any(|(name, _)| name == "ok");
    for (name, _) in members {
        let was_moved = match name.trim_start_matches(INPUT_PREFIX) {
            "answer" | "error" => true,
            "ok" => !has_own_ok,
            _ => false,
        };
        if was_moved && let Some(own_name) = name.strip_prefix(INPUT_PREFIX) {
            *name = own_name.to_owned();
        }
    }
    modulus
}
