//! The rows of a table in JSON Lines or a JSON list.

use std::{
    collections::HashSet,
    io::{BufRead, Read},
    iter,
};

use csv::StringRecord;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    answered,
    input::{Input, check_row_size, malformed, unreadable},
};
use crate::{
    api::{MODULUS, params::json},
    domain::{Refusal, quote},
    engine::MIB,
    table::{
        rows::{Header, MAX_COLUMNS, Rows, TableRow},
        template::Template,
    },
};

/// The columns of a table that is to become CSV are the names in its first rows: this many, or as many as
/// take this much memory. Either is more than a request can hold.
const SAMPLE_ROWS: usize = 10_000;
const SAMPLE_BYTES: usize = 8 * MIB;

pub fn read<'a>(mut input: Input<impl BufRead + Send + 'a>, is_list: bool, template: &Template) -> Rows<'a> {
    input.consume(is_list.into());
    let takes_modulus = template.params.named(MODULUS.name).is_some();
    Box::new(iter::from_fn(move || {
        input.begin_row();
        let text = if is_list { next_item(&mut input) } else { next_line(&mut input) }.transpose()?;
        Some(text.map(|text| row(&text, takes_modulus)))
    }))
}

fn row(text: &str, takes_modulus: bool) -> TableRow {
    match json::members(text) {
        Ok(mut members) => {
            let earlier_modulus = answered::remove_added_members(&mut members).filter(|_| takes_modulus);
            let cells = members.iter().map(|(_, value)| value.get()).collect();
            let members = Some(members.iter().map(|(name, _)| name).collect());
            TableRow { cells, members, earlier_modulus, fault: None }
        }
        // A row that is no object is kept as text, so that the output stays valid JSON.
        Err(fault) => TableRow {
            cells: StringRecord::from(vec![serde_json::Value::from(text.trim()).to_string()]),
            members: Some(StringRecord::from(vec!["input"])),
            earlier_modulus: None,
            fault: Some(fault),
        },
    }
}

/// Reads ahead to find a header for the `rows`. A later row with a member that it lacks fails, since the
/// member would be lost.
pub fn under_header<'a>(mut rows: Rows<'a>, template: &Template) -> (Header, Rows<'a>) {
    let (mut header, mut known) = (Header::default(), HashSet::new());
    let (mut sample, mut bytes) = (Vec::new(), 0);
    for row in rows.by_ref() {
        for name in row.iter().flat_map(|row| &row.members).flatten() {
            if known.len() < MAX_COLUMNS && !known.contains(name) {
                known.insert(name.to_owned());
                header.names.push(name.to_owned());
                header.params.push(template.column(name).ok().flatten());
            }
        }
        // Nothing can be read after an error.
        bytes += row.as_ref().map_or(SAMPLE_BYTES, TableRow::size);
        sample.push(row);
        if sample.len() == SAMPLE_ROWS || bytes >= SAMPLE_BYTES {
            return (header, checked(sample.into_iter().chain(rows), known));
        }
    }
    (header, checked(sample.into_iter(), known))
}

fn checked<'a>(
    rows: impl Iterator<Item = Result<TableRow, Refusal>> + Send + 'a,
    known: HashSet<String>,
) -> Rows<'a> {
    Box::new(rows.map(move |row| {
        let mut row = row?;
        let unknown = row.members.iter().flatten().find(|&name| !known.contains(name)).map(|name| {
            malformed(format_args!(
                "The member {} has no column, since the header is made from the first rows and has at most \
                 {MAX_COLUMNS} names. Give it in the first row too, if only as null.",
                quote(name),
            ))
        });
        row.fault = row.fault.or(unknown);
        Ok(row)
    }))
}

/// The next line that is not blank. An object that is spread over lines, as jq prints it, counts as one.
fn next_line(input: &mut Input<impl BufRead>) -> Result<Option<String>, Refusal> {
    if input.peek_past(|byte| byte.is_ascii_whitespace())?.is_none() {
        return Ok(None);
    }
    let line = input.text_until(|byte| byte == b'\r' || byte == b'\n')?;
    if line.trim_end() == "{" { value(Read::chain(line.as_bytes(), input)).map(Some) } else { Ok(Some(line)) }
}

/// The next item of the list, whose opening bracket has been read.
fn next_item(input: &mut Input<impl BufRead>) -> Result<Option<String>, Refusal> {
    match input.peek_past(|byte| byte.is_ascii_whitespace() || byte == b',')? {
        Some(b'{' | b'[' | b'"') => value(input).map(Some),
        Some(b']') => {
            input.consume(1);
            match input.peek_past(|byte| byte.is_ascii_whitespace())? {
                None => Ok(None),
                Some(_) => {
                    Err(malformed("Text follows the JSON list. Send one list of objects, or JSON Lines."))
                }
            }
        }
        // To find the end of a number, serde would consume the byte after it, which may close the list.
        Some(_) => input.text_until(|byte| byte == b',' || byte == b']').map(Some),
        None => Err(malformed("The JSON list is never closed. Check that the file is whole.")),
    }
}

/// Reads one object, list or string, and not a byte more.
fn value(source: impl Read) -> Result<String, Refusal> {
    let value = Box::<RawValue>::deserialize(&mut serde_json::Deserializer::from_reader(source))
        .map_err(unreadable)?;
    check_row_size(value.get().len())?;
    Ok(Box::<str>::from(value).into())
}
