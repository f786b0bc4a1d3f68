//! A square, a piece, a keypad, a set of keys and a table of hops, each of which reads back as it is written.

#![no_main]

use std::fmt::{Debug, Display};

use knightwalk::internals::domain::{
    Board, Piece, Refusal,
    keypad::{HopTable, Keypad},
};
use knightwalk_fuzz::check_refusal;

fn reads_back<T: Debug + Display + PartialEq>(text: &str, read: impl Fn(&str) -> Result<T, Refusal>) {
    match read(text) {
        Ok(value) => assert_eq!(read(&value.to_string()), Ok(value)),
        Err(refusal) => check_refusal(&refusal),
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    // What follows a `|` is a keypad for the keys before it.
    let (text, layout) = input.split_once('|').unwrap_or((input, ""));
    let keys = Keypad::parse(layout).unwrap_or_default().keys();

    for (height, width) in [(1, 1), (8, 8), (3, 1_000_000_000), (1_000_000_000, 27)] {
        let board = Board::new(height, width).expect("the sides are in range");
        reads_back(text, |text| board.parse_square("start", text));
    }
    reads_back(text, |text| Piece::from_names(text.split(',')));
    reads_back(text, Keypad::parse);
    reads_back(text, |text| keys.select("start", text));
    reads_back(text, |text| HopTable::parse(text.split(',')));
});
