//! An integer in any notation, against the standard library's reading of the same text.

#![no_main]

use knightwalk::internals::domain::integer;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(value) = integer::parse(text) else {
        assert!(text.parse::<u128>().is_err() && integer::parse_small(text).is_err());
        return;
    };
    assert_eq!(integer::parse_u64(text), u64::try_from(&value).ok());

    let digits = value.to_string();
    assert!(digits.len() as u64 <= integer::MOST_DIGITS);
    if let Ok(float) = text.parse::<f64>() {
        // Both are rounded to the nearest, so the same number gives the same float.
        assert_eq!(digits.parse(), Ok(float));
    }
    assert_eq!(integer::parse(&digits), Ok(value));
});
