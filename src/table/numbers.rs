//! Numbers as spreadsheets and data frames write them into cells.
//!
//! Those programs hold every number as a double, and print it for their locale. So a cell can spell an
//! integer in ways that a query does not, and can have lost digits that its writer typed.

use std::borrow::Cow;

use crate::domain::integer::{self, Fault, is_digits};

/// The fewest significant digits to which a spreadsheet, or C's `%g`, rounds a number that it shortens.
const SHORTENED_DIGITS: usize = 6;
/// The fewest significant digits with which a double is printed in full.
const DOUBLE_DIGITS: usize = 15;
/// A spreadsheet shortens a whole number from this size up.
const SHORTENED_FROM: f64 = 1e11;
/// From 2^53 up, a double cannot hold every whole number.
const INEXACT_FROM: f64 = 9_007_199_254_740_992.0;

/// Whether a program has dropped the last digits of a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Nothing suggests it.
    Unlikely,
    /// It is written as a spreadsheet shortens a number, but with so few digits that it may well be round.
    Possible,
    /// It has as many digits as a program keeps, and no more.
    Likely,
}

/// Judges a cell by its digits alone.
pub fn rounding(cell: &str) -> Rounding {
    if !cell.contains(['.', ',', '+']) {
        return Rounding::Unlikely;
    }
    let respelled = with_decimal_point(cell).ok().filter(|_| !cell.contains(['e', 'E']));
    let cell = respelled.as_deref().unwrap_or(cell);
    let Ok(value) = cell.parse::<f64>() else { return Rounding::Unlikely };
    let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, ""));
    let significant = mantissa.trim_matches(['+', '-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let decimals = mantissa.split_once('.').map(|(_, decimals)| decimals.len());
    let stops_short =
        exponent.starts_with('+') && exponent.parse().is_ok_and(|shift: usize| shift > decimals.unwrap_or(0));
    let is_full_double = decimals.is_some() && significant >= DOUBLE_DIGITS && value.abs() >= INEXACT_FROM;
    if is_full_double || stops_short && significant >= SHORTENED_DIGITS {
        Rounding::Likely
    } else if stops_short && value.abs() >= SHORTENED_FROM {
        Rounding::Possible
    } else {
        Rounding::Unlikely
    }
}

/// The digits before a comma and the zeros after it, if that is all that the cell holds, as in `5,0`.
pub fn zero_decimals(cell: &str) -> Option<(&str, &str)> {
    let (whole, zeros) = cell.split_once(',')?;
    let is_match = is_digits(whole.strip_prefix(['+', '-']).unwrap_or(whole))
        && is_digits(zeros)
        && zeros.trim_matches('0').is_empty();
    is_match.then_some((whole, zeros))
}

/// An integer's cell as a query would spell it. With a `decimal_comma`, `5,0` is 5 and `5,000` is ambiguous.
pub fn integer_text(cell: &str, decimal_comma: bool) -> Result<&str, Fault> {
    match zero_decimals(cell).filter(|_| decimal_comma) {
        Some((_, "000")) => Err(Fault::Ambiguous),
        Some((whole, _)) => Ok(whole),
        None => Ok(cell),
    }
}

/// The digits of a whole number that was written as a float, such as `6.0` or `6.00e+00`, or else the cell.
pub fn without_float_notation(cell: &str) -> Cow<'_, str> {
    let is_float = cell.contains(['.', '+']) && cell.parse::<f64>().is_ok();
    is_float.then(|| integer::parse_u64(cell)).flatten().map_or(cell.into(), |whole| whole.to_string().into())
}

/// A number that may be too small for a double.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RealNumber {
    /// The nearest double.
    pub value: f64,
    /// Its logarithm to base 10, which is minus infinity for 0 and NaN below that.
    pub log10: f64,
}

impl RealNumber {
    /// Reads a decimal number with either decimal mark, and with or without an exponent or a per cent sign.
    pub fn parse(cell: &str) -> Result<Self, Fault> {
        let (cell, shift) = cell.strip_suffix('%').map_or((cell, 0), |number| (number.trim_end(), -2));
        let (mantissa, exponent) = match cell.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa.replace(',', "."), exponent),
            None => (with_decimal_point(cell)?, "0"),
        };
        let exponent = exponent.parse::<i64>().map_err(|_| Fault::Malformed)?.saturating_add(shift);
        let value = format!("{mantissa}e{exponent}").parse().map_err(|_| Fault::Malformed)?;

        // The zeros of `0.000…087` move into the exponent, since they alone can make a double underflow.
        let decimals = mantissa.trim_start_matches(['+', '0']).strip_prefix('.');
        let (mantissa, zeros) = decimals.map_or((mantissa.clone(), 0), |decimals| {
            let digits = decimals.trim_start_matches('0');
            (format!("0.{digits}"), decimals.len() - digits.len())
        });
        let mantissa: f64 = mantissa.parse().map_err(|_| Fault::Malformed)?;
        Ok(Self { value, log10: mantissa.log10() + exponent as f64 - zeros as f64 })
    }
}

/// Drops the marks between thousands, and makes the decimal mark a point.
fn with_decimal_point(number: &str) -> Result<String, Fault> {
    let last_mark = number.rmatches([',', '.']).next();
    let thousands = match (last_mark, number.matches([',', '.']).count()) {
        (Some(","), 1) if integer::parse(number).is_ok() => return Err(Fault::Ambiguous),
        (Some(","), _) if number.matches(',').count() == 1 => '.',
        _ => ',',
    };
    let groups: Vec<&str> = number.split(|c: char| c == thousands || c.is_whitespace()).collect();
    let digits_before_a_mark = |group: &&str| group.find([',', '.']).unwrap_or(group.len());
    let is_grouped = groups[1..].iter().all(|group| digits_before_a_mark(group) == 3)
        && groups[..groups.len() - 1].iter().all(|group| !group.contains([',', '.']));
    if is_grouped { Ok(groups.concat().replace(',', ".")) } else { Err(Fault::Malformed) }
}

/// The cell with ASCII for the full-width digits and signs that an East Asian keyboard types.
pub fn narrowed(cell: &str) -> Cow<'_, str> {
    // Unicode repeats printable ASCII in its order, this far on.
    const SHIFT: u32 = '０' as u32 - '0' as u32;
    let narrow =
        |c: char| ('！'..='～').contains(&c).then(|| char::from_u32(c as u32 - SHIFT)).flatten().unwrap_or(c);
    if cell.is_ascii() { cell.into() } else { cell.chars().map(narrow).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_looks_rounded_by_its_digits_and_its_size() {
        let cases = [
            (Rounding::Likely, "1.23457E+17 1.23457e+17 1.23457E+06 1.234570E+17 1.23456789012346E+017"),
            (Rounding::Likely, "9007199254740992.0 1.2345678901234568e17 1.234567890123456800e+17"),
            (Rounding::Likely, "123456789012346000,0 123,456,789,012,346,000.00"),
            (Rounding::Possible, "1.2345E+14 1E+11 1.00000E+18 1.23450E+17 1e+18"),
            (Rounding::Unlikely, "1.23457E+05 1.23457e17 9.9E+10 1e18 1e9+7 9007199254740991.0 inf"),
            (Rounding::Unlikely, "123456789012345677 1000000000000000000.0 1.000000000000000000e+18"),
            (Rounding::Unlikely, "1.234560000000000000e+06 12345678901234000.0 +123456789012345677"),
        ];
        for (expected, cells) in cases {
            cells.split(' ').for_each(|cell| assert_eq!(rounding(cell), expected, "{cell}"));
        }
    }

    #[test]
    fn a_real_number_has_either_decimal_mark() {
        let value = |cell| RealNumber::parse(cell).map(|number| number.value);
        for cell in ["0.0625", "0,0625", ".0625", "+6.25e-2", "6,250E-02", "6.25%", "6,25 %"] {
            assert_eq!(value(cell), Ok(0.0625), "{cell}");
        }
        for cell in ["1234.5", "1,234.5", "1.234,5", "1 234,5"] {
            assert_eq!(value(cell), Ok(1234.5), "{cell}");
        }
        assert_eq!(
            [value("1,234,567"), value("0,125"), value("1,125")],
            [Ok(1_234_567.0), Ok(0.125), Err(Fault::Ambiguous)]
        );
        for cell in ["", "NA", "nan", "inf", "None", "1/16", "1e", "1.2.3", "0,0.0625", "0.06 25"] {
            assert_eq!(value(cell), Err(Fault::Malformed), "{cell}");
        }
    }

    #[test]
    fn a_tiny_number_keeps_its_logarithm() {
        for cell in ["8.7e-603".to_owned(), "0.087e-601".to_owned(), format!("0.{}87", "0".repeat(602))] {
            let log10 = RealNumber::parse(&cell).unwrap().log10;
            assert!((log10 - (8.7f64.log10() - 603.0)).abs() < 1e-12, "{cell}");
        }
    }
}
