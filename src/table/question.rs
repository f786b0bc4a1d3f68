//! The question that a row asks: its cells, together with the values that hold for every row.

use std::{borrow::Cow, sync::Arc};

use super::{
    numbers::{self, Rounding},
    rows::{Header, TableRow},
    template::Template,
};
use crate::{
    api::{
        MODULUS,
        params::{Param, ParamType, Params},
    },
    domain::{Code, Refusal, integer::is_digits, quote},
    engine::Solvable,
};

/// How R, numpy and pandas write a missing value.
const MISSING_MARKS: [&str; 3] = ["NA", "NaN", "<NA>"];

/// How a German spreadsheet writes true and false.
const GERMAN_BOOLEANS: [(&str, &str); 2] = [("wahr", "true"), ("falsch", "false")];

/// A parameter, and the text that a row has for it.
type GivenValue<'a> = (&'static Param, Cow<'a, str>);

/// Refuses a row that cannot be read, that contradicts the `template`, or that asks no valid question.
pub fn of_row(template: &Template, header: &Header, row: &TableRow) -> Result<Arc<dyn Solvable>, Refusal> {
    let (mut values, mut marked) = (Vec::new(), Vec::new());
    for (param, cell) in given(template, header, row)? {
        if is_missing_mark(&cell) {
            marked.push((param, cell));
        } else {
            values.push((param, value(param, cell, header)?));
        }
    }
    // On a keypad of letters, a mark may be a number to check, and `NA` may be two keys. No list has a key twice.
    marked.retain(|(param, mark)| {
        param.kind == ParamType::Text
            || param.kind == ParamType::List && mark.trim().eq_ignore_ascii_case("NA")
    });
    for mark in marked {
        values.push(mark);
        let asked = merge(template, &values).and_then(|params| template.endpoint.ask(&params));
        if asked.is_err_and(|refusal| refusal.code != Code::MissingParameter) {
            values.pop();
        }
    }

    let mut params = merge(template, &values)?;
    if let Some(modulus) = row.earlier_modulus.as_deref().filter(|modulus| !is_missing_mark(modulus))
        && !params.has(&MODULUS)
    {
        params.add(&MODULUS, &value(&MODULUS, modulus.into(), header)?)?;
    }
    let question = template.endpoint.ask(&params)?;
    for (param, cell) in values.iter().filter(|(param, _)| replaces(template, param)) {
        check_same_list(template, &params, param, cell, &question)?;
    }
    Ok(question)
}

/// A sentence on a cell that is taken as it stands, though a spreadsheet may have rounded it.
pub fn warning(template: &Template, header: &Header, row: &TableRow) -> Option<String> {
    if !row.cells.as_slice().contains('+') && row.earlier_modulus.is_none() {
        return None;
    }
    let earlier = row.earlier_modulus.as_deref().map(|modulus| (&MODULUS, modulus.into()));
    let mut cells = given(template, header, row).ok()?.into_iter().chain(earlier);
    let (param, cell) = cells.find(|(_, cell)| numbers::rounding(cell.trim()) == Rounding::Possible)?;
    Some(format!(
        "`{}` is {}, which is taken as it stands. If a spreadsheet has rounded it, format the column as \
         text, and enter all the digits again.",
        param.name,
        quote(cell.trim()),
    ))
}

/// The row's cells that give a parameter, and are not empty.
fn given<'a>(
    template: &Template,
    header: &Header,
    row: &'a TableRow,
) -> Result<Vec<GivenValue<'a>>, Refusal> {
    if let Some(fault) = &row.fault {
        return Err(fault.clone());
    }
    let mut values: Vec<GivenValue<'_>> = Vec::new();
    if let Some(members) = &row.members {
        // All the names are checked first, so that an unknown name is reported before a bad value.
        let params = members.iter().map(|name| template.column(name)).collect::<Result<Vec<_>, _>>()?;
        for (param, json) in
            params.into_iter().zip(&row.cells).filter_map(|(param, json)| Some((param?, json)))
        {
            values.push((param, param.text_of_json(json)?.into()));
        }
    } else {
        let cells = header.params.iter().zip(&row.cells);
        values.extend(cells.filter_map(|(&param, cell)| Some((param?, cell.into()))));
    }
    values.retain(|(_, cell)| !cell.trim().is_empty());
    Ok(values)
}

fn is_missing_mark(cell: &str) -> bool {
    MISSING_MARKS.iter().any(|mark| cell.trim().eq_ignore_ascii_case(mark))
}

/// The cell as a query would spell it. Refuses one that may not be what its writer meant.
fn value<'a>(param: &Param, cell: Cow<'a, str>, header: &Header) -> Result<Cow<'a, str>, Refusal> {
    let (text, decimal_comma) = (cell.trim(), header.dialect.has_decimal_comma());
    let refuse = |fault: &str| {
        Refusal::invalid(param.name, format!("`{}` is {}, which {fault}.", param.name, quote(text)))
    };
    if param.kind == ParamType::Rows {
        return Ok(cell);
    }
    // Anywhere but in an integer, a comma parts items.
    let may_be_number =
        !text.contains(',') || matches!(param.kind, ParamType::Integer { .. } | ParamType::Natural);
    if may_be_number && numbers::rounding(text) == Rounding::Likely {
        return Err(refuse(
            "looks rounded, by a spreadsheet or as a float. Format the column as text, and enter all the \
             digits again",
        ));
    }
    if is_time(text) {
        return Err(refuse(
            "a spreadsheet has made into a time. Format the column as text, and enter it again",
        ));
    }
    let integer_text = || {
        numbers::integer_text(text, decimal_comma)
            .map_err(|fault| refuse(&format!("{fault}. Write it without the comma")))
    };
    let respelled = match param.kind {
        ParamType::Integer { .. } | ParamType::Natural => integer_text()?.into(),
        ParamType::Boolean => {
            match GERMAN_BOOLEANS.iter().find(|(word, _)| text.eq_ignore_ascii_case(word)) {
                Some(&(_, english)) => english.into(),
                None => numbers::without_float_notation(integer_text()?),
            }
        }
        ParamType::List if decimal_comma && numbers::zero_decimals(text).is_some() => {
            return Err(refuse(
                "is ambiguous, since its comma could mark decimals or part two keys. Write the keys with \
                 nothing between them",
            ));
        }
        ParamType::List => numbers::without_float_notation(text),
        ParamType::Text => numbers::without_float_notation(integer_text()?),
        _ => text.into(),
    };
    Ok(if respelled == text { cell } else { respelled.into_owned().into() })
}

/// The cell as it must be written where a comma marks no decimals, to ask the same question. One that is
/// ambiguous gains a question mark, so that it is refused there too.
pub fn without_decimal_comma<'a>(cell: &'a str, param: Option<&Param>, header: &Header) -> Cow<'a, str> {
    match param
        .filter(|_| header.dialect.has_decimal_comma() && numbers::zero_decimals(cell.trim()).is_some())
    {
        Some(param) => value(param, cell.into(), header).unwrap_or_else(|_| format!("{cell}?").into()),
        None => cell.into(),
    }
}

/// Whether the cell is what a spreadsheet makes of a square or a leaper: `4:3` becomes `04:03:00`.
fn is_time(cell: &str) -> bool {
    let clock = cell.strip_suffix(" AM").or(cell.strip_suffix(" PM")).unwrap_or(cell);
    clock.ends_with(":00") && clock.split(':').count() == 3 && clock.split(':').all(is_digits)
}

/// Whether a row's `param` is a list that the template has too. Repeats of a list would add up, so the
/// row's takes the place of the template's, and the two are compared afterwards.
fn replaces(template: &Template, param: &Param) -> bool {
    param.kind.adds_up() && template.params.has(param)
}

fn merge(template: &Template, values: &[GivenValue<'_>]) -> Result<Params, Refusal> {
    let mut params = template.params.clone();
    values.iter().filter(|(param, _)| replaces(template, param)).for_each(|(param, _)| params.remove(param));
    values.iter().try_for_each(|(param, text)| params.add(param, text))?;
    Ok(params)
}

/// Two lists mean the same, as `king` and `wazir,ferz` do, if they make the same canonical question.
fn check_same_list(
    template: &Template,
    params: &Params,
    param: &Param,
    cell: &str,
    question: &Arc<dyn Solvable>,
) -> Result<(), Refusal> {
    let shared = template.params.list(param).collect::<Vec<_>>().join(",");
    let mut params = params.clone();
    params.remove(param);
    params.add(param, &shared)?;
    if template.endpoint.ask(&params)?.query() == question.query() {
        return Ok(());
    }
    let (name, shared, cell) = (param.name, quote(&shared), quote(cell));
    let detail = format!("`{name}` is {shared} for every row, and {cell} in this one. Give it in one place.");
    Err(Refusal::new(Code::ConflictingParameters, detail).on(name))
}
