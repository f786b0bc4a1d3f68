//! A row as a JSON object that has gained `answer` or `error`, and the conversions between cells and JSON.

use std::borrow::Cow;

use super::{
    fields, question,
    rows::{Header, TableRow},
    template::Template,
};
use crate::{
    api::params::{Param, ParamType},
    domain::Refusal,
};

/// What comes before the name of a row's own member, where the row gains one of that name. A member that
/// has the prefix already moves on to `input.input.answer`.
pub const INPUT_PREFIX: &str = "input.";

/// What a row gains.
#[derive(Clone, Copy)]
pub struct JsonOutcome<'a> {
    /// The answer as JSON, or the refusal.
    pub outcome: Result<&'a [u8], &'a Refusal>,
    /// Whether the checked member agrees with the answer.
    pub ok: Option<bool>,
}

pub fn write(
    template: &Template,
    header: &Header,
    row: &TableRow,
    gained: JsonOutcome<'_>,
    out: &mut Vec<u8>,
) {
    out.push(b'{');
    for (index, (name, cell)) in row.named_cells(header).enumerate() {
        // A spreadsheet exports the empty columns beside a table too.
        if row.members.is_none() && name.is_empty() && cell.is_empty() {
            continue;
        }
        match name.trim_start_matches(INPUT_PREFIX) {
            "answer" | "error" => write_string(&format!("{INPUT_PREFIX}{name}"), out),
            "ok" if template.check.is_some() => write_string(&format!("{INPUT_PREFIX}{name}"), out),
            _ => write_string(name, out),
        }
        out.push(b':');
        if row.members.is_some() {
            // In JSON a line end can only be white space.
            out.extend(cell.bytes().filter(|&byte| byte != b'\r' && byte != b'\n'));
        } else {
            let param = header.params[index];
            write_as_json(&question::without_decimal_comma(cell, param, header), param, out);
        }
        out.push(b',');
    }
    match gained.outcome {
        Ok(answer) => {
            out.extend_from_slice(br#""answer":"#);
            out.extend_from_slice(answer);
        }
        Err(refusal) => {
            out.extend_from_slice(br#""error":"#);
            (template.write_problem)(refusal, out);
        }
    }
    if let Some(ok) = gained.ok {
        out.extend_from_slice(format!(r#","ok":{ok}"#).as_bytes());
    }
    out.push(b'}');
}

/// A cell stays text, unless its parameter's type makes it plainly a boolean, or an integer that is safe
/// in JSON. Guessing the type of any other would turn the id `007` into 7.
fn write_as_json(cell: &str, param: Option<&Param>, out: &mut Vec<u8>) {
    let is_literal = match param.map(|param| param.kind) {
        Some(ParamType::Integer { .. } | ParamType::Natural) => {
            cell.parse().is_ok_and(|value: i64| value.unsigned_abs() <= 1 << 53 && value.to_string() == cell)
        }
        Some(ParamType::Boolean) => matches!(cell, "true" | "false"),
        _ => false,
    };
    if is_literal { out.extend_from_slice(cell.as_bytes()) } else { write_string(cell, out) }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    // Writing a string to memory cannot fail.
    serde_json::to_writer(out, text).ok();
}

/// A member as a cell. A list for a parameter is spelled as in a query, so that it can be read again.
pub fn as_cell<'a>(json: &'a str, param: Option<&Param>) -> Cow<'a, str> {
    let spelled =
        param.filter(|_| json.starts_with(['[', '{'])).and_then(|param| param.text_of_json(json).ok());
    spelled.map_or_else(|| fields::text(json), |text| text.trim_end_matches(',').to_owned().into())
}
