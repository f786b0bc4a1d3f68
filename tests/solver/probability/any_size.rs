//! Boards that only the spectral method reaches: closed forms, and the ranges that are promised.

use std::f64::consts::{LN_10, PI};

use fastrand::Rng;
use knightwalk::internals::{
    parse_url,
    solver::{Job, probability::plans},
};

use super::Case;

/// The default `--deadline` and `--solve-memory-mb`.
const DEADLINE_NANOS: f64 = 1e10;
const MEMORY_BYTES: f64 = 512.0 * 1024.0 * 1024.0;

/// A number from `least` to `most` whose logarithm is uniform.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is clamped to the range")]
fn log_uniform(rng: &mut Rng, least: u64, most: u64) -> u64 {
    ((least as f64 * (most as f64 / least as f64).powf(rng.f64())) as u64).clamp(least, most)
}

/// A cell at any distance from either edge.
fn any_cell(rng: &mut Rng, side: u64) -> u32 {
    let depth = log_uniform(rng, 1, side);
    u32::try_from(if rng.bool() { depth - 1 } else { side - depth }).unwrap()
}

/// The slowest 400 sines of a side from each end of the spectrum. For each: the sign of its cosine, that
/// cosine's distance from ±1, and the product of its coefficients for the start and the end.
fn sines(side: u64, start: u32, target: Option<u32>) -> Vec<(f64, f64, f64)> {
    let mode = |j: u64| {
        let angle = |multiple: u64| PI * (multiple % (2 * side + 2)) as f64 / (side + 1) as f64;
        let at = |cell: u32| angle(j * u64::from(cell + 1)).sin();
        let ones = if j % 2 == 1 { (angle(side + 1 - j) / 2.0).sin() / (angle(j) / 2.0).sin() } else { 0.0 };
        let versine = 2.0 * (angle(j.min(side + 1 - j)) / 2.0).sin().powi(2);
        (
            if j <= 400 { 1.0 } else { -1.0 },
            versine,
            2.0 / (side + 1) as f64 * at(start) * target.map_or(ones, at),
        )
    };
    (1..=400).chain(side - 399..=side).map(mode).collect()
}

/// 1 − |λ| for the mode whose cosines lie u and v from ±1.
fn gap(piece: &str, u: f64, v: f64) -> f64 {
    if piece == "king" { (3.0 * (u + v) - 2.0 * u * v) / 4.0 } else { u.midpoint(v) }
}

/// The natural logarithm of a king's or a wazir's probability. Sines diagonalise both exactly.
fn closed_form(case: &Case, piece: &str, moves: u64) -> f64 {
    let rows = sines(case.board.height().into(), case.start.row, case.target.map(|end| end.row));
    let columns = sines(case.board.width().into(), case.start.column, case.target.map(|end| end.column));
    let exponent = |u, v| moves as f64 * (-gap(piece, u, v)).ln_1p();
    let (top, mut sum) = (exponent(rows[0].1, columns[0].1), 0.0);
    for &(sign, u, down) in rows.iter().filter(|row| row.0 > 0.0 || piece == "wazir") {
        for &(_, v, across) in columns.iter().filter(|column| column.0 * sign > 0.0) {
            sum += if moves % 2 == 1 { sign } else { 1.0 } * down * across * (exponent(u, v) - top).exp();
        }
    }
    top + sum.ln()
}

#[test]
fn a_king_and_a_wazir_have_nine_digits_of_their_closed_forms() {
    let mut rng = Rng::with_seed(688);
    for round in 0..80 {
        let (piece, width) = (["king", "wazir"][round % 2], log_uniform(&mut rng, 10_000, 1_000_000_000));
        let height = log_uniform(&mut rng, (width / 1000).max(1000), width);
        // After this many moves, 400 sines are enough.
        let mut moves = log_uniform(&mut rng, width * width / 5000, 1_000_000_000_000_000_000);
        let mut case =
            Case::new(height, width, piece, (any_cell(&mut rng, height), any_cell(&mut rng, width)));
        if round % 3 == 0 {
            let towards_middle =
                |cell: u32, side: u64| u32::try_from((u64::from(cell) * 99 + side / 2) / 100).unwrap();
            let (row, column) =
                (towards_middle(case.start.row, height), towards_middle(case.start.column, width));
            moves -= (moves + u64::from((row + column + case.start.row + case.start.column) % 2)) % 2;
            case = case.to(row, column);
        }
        let (found, truth) = (case.auto(moves).log10().unwrap() * LN_10, closed_form(&case, piece, moves));
        assert!(
            (found - truth).abs() < 1e-10 * truth.abs().max(1.0),
            "{found} for {truth}: {case:?}, k={moves}"
        );
    }
}

#[test]
fn the_rate_of_decay_keeps_nine_digits_where_it_rounds_to_one() {
    for (piece, height, width) in [("king", 1_000_000_000, 1_000_000_000), ("wazir", 2000, 987_654_321)] {
        let plan = plans::lifetime(Case::new(height, width, piece, (5, 0)).walk(), false).unwrap();
        let found = plan.run(&Job::default()).unwrap().0.log_decay_rate;
        let truth = (-gap(piece, sines(height, 0, None)[0].1, sines(width, 0, None)[0].1)).ln_1p();
        assert!((found / truth - 1.0).abs() < 1e-11, "{found} for {truth}");
    }
}

#[test]
fn a_corner_survives_as_one_over_k() {
    let corner = Case::knight(1_000_000_000, (0, 0));
    let [early, late] =
        [1_000_000_000_000, 1_000_000_000_000_000].map(|k| corner.auto(k).to_f64() * k as f64);
    assert!((early / late - 1.0).abs() < 1e-9, "{early} and {late}");
}

#[test]
fn a_sample_of_the_promised_ranges_is_answered_within_the_default_limits() {
    const OTHERS: [(&str, u64); 7] = [
        ("king", 4),
        ("wazir", 4),
        ("ferz", 4),
        ("camel", 12),
        ("zebra", 12),
        ("giraffe", 16),
        ("king,knight", 8),
    ];
    let mut rng = Rng::with_seed(935);
    for round in 0..140 {
        let (piece, least) = if round % 4 == 3 { OTHERS[round / 4 % 7] } else { ("knight", 3) };
        let sides = [(); 2].map(|()| log_uniform(&mut rng, least, 1_000_000_000));
        let start = sides.map(|side| any_cell(&mut rng, side));
        let position =
            format!("height={}&width={}&piece={piece}&start={}:{}", sides[0], sides[1], start[0], start[1]);
        let moves = log_uniform(&mut rng, 1, 1_000_000_000_000_000_000);
        let url = match round % 10 {
            0 => format!("/probability/curve?{position}&k={}&spacing=log", moves / 1000),
            1 => format!("/probability/curve?{position}&k={}", moves / 1000),
            2 => format!("/probability/lifetime?{position}&percentile={}", rng.u8(1..=99)),
            3 => format!("/probability/lifetime?{position}"),
            4..=7 if piece == "knight" => {
                // Four standard deviations are √(40k) squares, here split 3 to 4 between the sides.
                let fifth = (moves / 5 * 8).isqrt();
                let [row, column] = [0, 1]
                    .map(|axis| (u64::from(start[axis]) + fifth * (3 + axis as u64)).min(sides[axis] - 1));
                let parity = (moves + row + column + u64::from(start[0] + start[1])) % 2;
                format!("/probability?{position}&k={}&target={row}:{column}", moves - parity)
            }
            _ => format!("/probability?{position}&k={moves}"),
        };
        assert_admitted(&url);
        parse_url(&url).unwrap().plan().unwrap().run(&Job::default()).expect(&url);
    }
}

#[test]
fn the_costliest_promised_questions_are_admitted() {
    for piece in ["knight", "king", "wazir", "ferz", "camel", "zebra", "giraffe", "king,knight"] {
        for (height, start) in
            [(1e9, "1:2"), (1e9, "center"), (1e9, "200:200"), (1e8, "center"), (47.0, "9:999")]
        {
            let position = format!("height={height}&width=1e9&start={start}&piece={piece}");
            for digits in 2..=15 {
                assert_admitted(&format!("/probability?{position}&k=3e{digits}"));
                for spacing in ["linear", "log"] {
                    assert_admitted(&format!("/probability/curve?{position}&k=1e{digits}&spacing={spacing}"));
                }
            }
            for percentile in [1, 50, 90, 99] {
                assert_admitted(&format!("/probability/lifetime?{position}&percentile={percentile}"));
            }
        }
    }
}

#[track_caller]
fn assert_admitted(url: &str) {
    let cost = parse_url(url).and_then(|question| question.plan()).expect(url).cost;
    assert!(cost.nanos < DEADLINE_NANOS && cost.bytes < MEMORY_BYTES, "{url}: {cost:?}");
}
