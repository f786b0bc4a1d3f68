//! Integers as people write them: `1000`, `1,000`, `1000.0`, `2.5e3`, `10^3`, `1e9+7`.
//!
//! They are read exactly, never through a float, and the size of a power is checked before it is
//! computed. A space may stand for `+`, because that is what a raw `+` in a URL decodes to.

use super::big::{Integer, Natural, prelude::*};

/// The most decimal digits that an integer may have.
pub const MOST_DIGITS: u64 = 2000;

/// The spaces that locales put between groups of digits.
const SPACES: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Why a text is not read as an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It is in none of the notations.
    #[error("is not an integer")]
    Malformed,
    /// It is a number, but has a fraction.
    #[error("is not a whole number")]
    Fraction,
    /// Its separator is a decimal mark in some countries, and groups digits in others.
    #[error("is ambiguous, since its separator could mark decimals or thousands")]
    Ambiguous,
    /// It is negative, or too large.
    #[error("is out of range")]
    OutOfRange,
}

/// Reads an integer from 0 to `u64::MAX`, for callers that word their own refusal.
pub fn parse_u64(text: &str) -> Option<u64> {
    parse_small(text).ok()
}

/// Reads an integer from 0 to `u64::MAX`.
pub fn parse_small(text: &str) -> Result<u64, Fault> {
    text.parse().or_else(|_| u64::try_from(&parse(text)?).map_err(|_| Fault::OutOfRange))
}

/// Reads an integer of up to [`MOST_DIGITS`] digits.
pub fn parse(text: &str) -> Result<Natural, Fault> {
    let text = text.trim();
    let negative = text.starts_with(['-', '−']);
    let value = unsigned(text.strip_prefix(['+', '-', '−']).unwrap_or(text))?;
    let too_long = u64::try_from(&value).is_err() && value >= Natural::from(10u8).pow(MOST_DIGITS);
    if too_long || negative && value != 0u8 { Err(Fault::OutOfRange) } else { Ok(value) }
}

/// Reads an integer that may be negative, with a size of up to [`MOST_DIGITS`] digits.
pub fn parse_signed(text: &str) -> Result<Integer, Fault> {
    let Some(size) = text.trim().strip_prefix(['-', '−']) else { return parse(text).map(Integer::from) };
    // In `-1e3+7` the sign would be taken for that of the sum.
    let after_power = size.split_once(['^', 'e', 'E']).or_else(|| size.split_once("**"));
    let has_offset =
        after_power.is_some_and(|(_, rest)| exponent(rest).is_ok_and(|(_, offset)| !offset.is_empty()));
    if has_offset || size.starts_with(['+', '-', '−']) {
        Err(Fault::Malformed)
    } else {
        Ok(-Integer::from(parse(size)?))
    }
}

fn unsigned(text: &str) -> Result<Natural, Fault> {
    if let Some((base, rest)) = text.split_once('^').or_else(|| text.split_once("**")) {
        let (exponent, offset) = exponent(rest)?;
        add_offset(power(&plain(base.trim_end())?, exponent)?, offset)
    } else if let Some((mantissa, rest)) = text.split_once(['e', 'E']) {
        let (exponent, offset) = exponent(rest)?;
        let value = decimal(mantissa, exponent);
        // Nobody groups thousands before an exponent, but a German spreadsheet writes 1.125e12 as `1,125E+12`.
        if mantissa.contains(',') && value != Err(Fault::Malformed) {
            return Err(Fault::Ambiguous);
        }
        add_offset(value?, offset)
    } else {
        plain(text)
    }
}

/// A number with no exponent.
fn plain(text: &str) -> Result<Natural, Fault> {
    let could_be_thousands = text
        .split_once('.')
        .is_some_and(|(whole, rest)| whole.len() <= 3 && is_digits(whole) && rest.split('.').all(is_group));
    if could_be_thousands { Err(Fault::Ambiguous) } else { decimal(text, 0) }
}

/// `mantissa` × 10^`exponent`.
fn decimal(mantissa: &str, exponent: i64) -> Result<Natural, Fault> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = ungroup(whole)? + fraction;
    if !is_digits(&digits) {
        return Err(Fault::Malformed);
    }
    let significant = digits.trim_matches('0');
    if significant.is_empty() {
        return Ok(Natural::from(0u8));
    }
    let trailing_zeros = digits.len() - digits.trim_end_matches('0').len();
    let zeros = i128::from(exponent) + trailing_zeros as i128 - fraction.len() as i128;
    let zeros = u128::try_from(zeros).map_err(|_| Fault::Fraction)?;
    // One extra digit is allowed here, since an offset may remove it, as in `1e2000-1`.
    match u64::try_from(significant.len() as u128 + zeros) {
        Ok(length) if length <= MOST_DIGITS + 1 => {
            let value: Natural = significant.parse().map_err(|()| Fault::Malformed)?;
            Ok(value * Natural::from(10u8).pow(length - significant.len() as u64))
        }
        _ => Err(Fault::OutOfRange),
    }
}

/// Removes underscores from between digits, and commas or spaces from between thousands.
fn ungroup(whole: &str) -> Result<String, Fault> {
    let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else {
        return Ok(whole.to_owned());
    };
    let known = separator == '_' || separator == ',' || SPACES.contains(&separator);
    if !known || !whole.split(separator).all(is_digits) {
        return Err(Fault::Malformed);
    }
    let mut groups = whole.split(separator);
    let leads = groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
    match separator {
        _ if separator == '_' || leads && groups.all(is_group) => Ok(whole.replace(separator, "")),
        ',' => Err(Fault::Ambiguous),
        _ => Err(Fault::Malformed),
    }
}

/// Splits a signed exponent from whatever follows it.
fn exponent(text: &str) -> Result<(i64, &str), Fault> {
    let text = text.trim_start();
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() {
        return Err(Fault::Malformed);
    }
    Ok((sign * digits.parse().unwrap_or(i64::MAX), rest))
}

fn power(base: &Natural, exponent: i64) -> Result<Natural, Fault> {
    if *base <= 1u8 {
        return if *base == 0u8 && exponent <= 0 { Err(Fault::Malformed) } else { Ok(base.clone()) };
    }
    let exponent = u64::try_from(exponent).map_err(|_| Fault::Fraction)?;
    if base.approx_ln() * exponent as f64 > (MOST_DIGITS + 1) as f64 * std::f64::consts::LN_10 {
        return Err(Fault::OutOfRange);
    }
    Ok(base.pow(exponent))
}

fn add_offset(power: Natural, offset: &str) -> Result<Natural, Fault> {
    let signed = offset.trim_start();
    if offset.is_empty() {
        Ok(power)
    } else if let Some(less) = signed.strip_prefix(['-', '−']) {
        let less = plain(less.trim_start())?;
        if less <= power { Ok(power - less) } else { Err(Fault::OutOfRange) }
    } else {
        let more = signed.strip_prefix('+').or_else(|| offset.strip_prefix(' ')).ok_or(Fault::Malformed)?;
        Ok(power + plain(more.trim_start())?)
    }
}

/// Whether the text is one or more ASCII digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all(texts: &str, expected: Result<u64, Fault>) {
        for text in texts.split('|') {
            assert_eq!(parse_small(text), expected, "{text:?}");
        }
    }

    #[test]
    fn every_notation_gives_the_same_integer() {
        assert_all("1000|+1000| 1000 |01000|1_000|10_00|1,000|1 000|1\u{a0}000|1\u{202f}000", Ok(1000));
        assert_all("1000.0|1000.|1000.000|1,000.00|1e3|1E3|1e+03|1e 03|1.000e3|.1e4|10000e-1", Ok(1000));
        assert_all("10^3|10**3|10 ** 3|2^10-24|1e2+900|1000^1", Ok(1000));
        assert_all("1e9+7|1e9 7|1e 09 7|1e9 + 7|1e9   7|10**9+7|1,000,000,007", Ok(1_000_000_007));
        assert_all("0|-0|0.0|0e99999999999999999999|0^5|2^3-8", Ok(0));
        assert_all("1^99999999999999999999|7^0", Ok(1));
    }

    #[test]
    fn no_digit_is_lost_to_a_float() {
        assert_all("999999999999999999.0|9.99999999999999999e17|1e18-1", Ok(999_999_999_999_999_999));
        assert_all("2^64-1", Ok(u64::MAX));
        assert_all("1.0000000000000000000001", Err(Fault::Fraction));
    }

    #[test]
    fn what_is_not_clearly_an_integer_is_refused_with_its_cause() {
        assert_all("1,00|1.000|0,100|12.500|1.000.000|1234,567|1,0000|1e3+1.000", Err(Fault::Ambiguous));
        assert_all("1,125E+12|1,125e3|1,5e3|1,000e0|1,000.5e3|1,125e3+7", Err(Fault::Ambiguous));
        assert_all("2.5|1e-1|2^-1|2.5^2|1e-99999999999999999999", Err(Fault::Fraction));
        assert_all("-1|−1|2^64|1e999999999|9^99999999999|1e3-1001", Err(Fault::OutOfRange));
        assert_all("| |+|.|abc|NaN|inf|0x10|1e|e3|1e3.5|1e3e3|2^2^2|0^0|++1", Err(Fault::Malformed));
        assert_all("1 0|1000 7|1000+7|_1|1_|1__0|1,|1,000 000|1e9+|１２", Err(Fault::Malformed));
    }

    #[test]
    fn a_signed_integer_has_one_sign_and_then_no_offset() {
        let read = |text| parse_signed(text).map(|value| value.to_string()).ok();
        assert_eq!(
            ["-1e+3", "−1,000", "1e3-7"].map(read),
            ["-1000", "-1000", "993"].map(|text| Some(text.into()))
        );
        assert_eq!(["--3", "-+3", "-1e3+7", "-2**3-1"].map(read), [None, None, None, None]);
    }

    #[test]
    fn the_longest_integer_has_2000_digits() {
        let largest = "9".repeat(2000);
        assert_eq!(parse("10^2000-1").unwrap().to_string(), largest);
        assert_eq!(parse(&format!("000{largest}")).unwrap().to_string(), largest);
        assert_eq!(parse("1e2000"), Err(Fault::OutOfRange));
    }
}
