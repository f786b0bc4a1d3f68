//! The `knightwalk` program.

fn main() {}
