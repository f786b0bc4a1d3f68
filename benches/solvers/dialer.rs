//! The dialer's rows.

use std::hint::black_box;

use knightwalk::internals::{
    domain::{Modulus, big::Natural, keypad::Dialing},
    solver::{
        Job,
        calibration::{counting, dialer as models},
        counting::Notation,
        dialer::{
            DialerMethod, GroupBy,
            count::{self, Count, CountResult},
            numbers::{self, Numbers, Selection},
        },
    },
};

use crate::harness::{Estimates, Fits, Floor, Speeds, planned};

pub const QWERTY: &str = "keypad=1234567890/QWERTYUIOP/ASDFGHJKL/ZXCVBNM";
const DISTINCT_KNIGHT: &str = "distinct&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ";
const DISTINCT_QUEEN: &str = "distinct&piece=queen&keypad=ABCDE/FGHIJ/KLMNO/.123";

pub fn speeds(table: &Speeds) {
    let bottom_up = Some(DialerMethod::BottomUp);
    let ours = || counter(5000, false, None);
    assert_eq!(ours()().total.residue, matrix_power(5000));

    let work = "dialer, n=5000, against bottom_up";
    table.compare(work, Floor::Speedup(650.0), counter(5000, false, bottom_up), ours());
    let work = "dialer, n=5000, against a 4×4 matrix power";
    table.compare(work, Floor::Within(0.8), || matrix_power(black_box(5000)), ours());
    let work = "dialer, n=10^18, against n=5000";
    table.compare(work, Floor::Within(5.0), ours(), counter(10_u64.pow(18), false, None));
    let work = "dialer, exact, n=10^5, against bottom_up";
    table.compare(
        work,
        Floor::Speedup(530.0),
        counter(100_000, true, bottom_up),
        counter(100_000, true, None),
    );

    for by in [GroupBy::Start, GroupBy::End] {
        let longest = || on_the_phone(10_u64.pow(18));
        let work = format!("dialer, by={by}, n=10^18, against the plain count");
        table.compare(
            &work,
            Floor::Within(3.8),
            solver(longest()),
            solver(Count { by: Some(by), ..longest() }),
        );
    }

    let page = |offset| {
        let numbers = Numbers {
            dialing: Dialing::default(),
            length: 1000,
            limit: 100,
            selection: Selection::Page { offset },
        };
        move || numbers::plan(&numbers).run(&Job::default()).expect("nothing cancels it")
    };
    let last = page(Natural::default())().total - Natural::from(100_u8);
    let work = "dialer, last page at n=1000, against the first";
    table.compare(work, Floor::Within(1.55), page(Natural::default()), page(last));
}

fn counter(length: u64, exact: bool, method: Option<DialerMethod>) -> impl Fn() -> CountResult {
    solver(Count { notation: Notation { modulus: Modulus::DEFAULT, exact }, method, ..on_the_phone(length) })
}

fn on_the_phone(length: u64) -> Count {
    Count {
        dialing: Dialing::default(),
        length,
        up_to: false,
        by: None,
        notation: Notation { modulus: Modulus::DEFAULT, exact: false },
        method: None,
    }
}

/// Plans and solves a count. The question and its modulus are hidden from the compiler.
fn solver(count: Count) -> impl Fn() -> CountResult {
    let job = Job::default();
    move || {
        let count = black_box(&count);
        let plan = black_box(count::plan(count).expect("it can be planned"));
        plan.run(&job).expect("nothing cancels it")
    }
}

/// The best of the usual solutions: the phone's keys folded by hand into four classes, and a modulus
/// that the compiler knows. It reduces once for each entry, and multiplies only a vector into the result.
fn matrix_power(length: u64) -> u64 {
    const MODULUS: u64 = 1_000_000_007;
    let times = |row: [u64; 4], matrix: &[[u64; 4]; 4]| -> [u64; 4] {
        std::array::from_fn(|column| (0..4).map(|i| row[i] * matrix[i][column]).sum::<u64>() % MODULUS)
    };
    // The corners, 2 and 8, 4 and 6, and 0. Key 5 has no hop, so the length must be at least 2.
    let mut walks = [4, 2, 2, 1];
    let mut matrix = [[0, 1, 1, 0], [2, 0, 0, 0], [2, 0, 0, 1], [0, 0, 2, 0]];
    let mut hops = length - 1;
    loop {
        if hops % 2 == 1 {
            walks = times(walks, &matrix);
        }
        hops /= 2;
        if hops == 0 {
            return walks.iter().sum::<u64>() % MODULUS;
        }
        matrix = std::array::from_fn(|row| times(matrix[row], &matrix));
    }
}

pub fn estimates(table: &Estimates) {
    let pads = [
        ("phone", String::new()),
        ("king", "piece=king&start=2-9".to_owned()),
        ("qwerty", format!("{QWERTY}&at_most=3:L")),
        ("widest", format!("{QWERTY}&piece=queen&at_most=10:AEIOU")),
    ];
    // A question, and its `n` on each of those keypads.
    let grid = [
        ("/dialer?method=recursion", ["18", "9", "9", "6"]),
        ("/dialer?method=memo", ["1e5", "1e3", "1e4", "1e3"]),
        ("/dialer?method=memo&exact", ["1e4", "300", "1e3", "300"]),
        ("/dialer?method=bottom_up", ["1e6", "10", "1e4", "1e4"]),
        ("/dialer?method=bottom_up&exact", ["3e4", "300", "3e3", "1e3"]),
        ("/dialer?method=recurrence", ["1e18", "1e18", "1e18", "1e18"]),
        ("/dialer?method=recurrence&exact", ["1e3", "1e3", "1e3", "1e3"]),
        ("/dialer?exact", ["1e5", "1e5", "1e4", "3e3"]),
        ("/dialer?exact", ["1e7", "3e6", "3e5", "2e4"]),
        ("/dialer/sequence?", ["1e5", "100", "1e4", "1e4"]),
        ("/dialer/sequence?exact", ["9e3", "300", "3e3", "1e3"]),
        ("/dialer/numbers?limit=100", ["1e3", "10", "100", "1e3"]),
        ("/dialer/numbers?limit=1e4", ["1e3", "10", "100", "1e3"]),
        ("/dialer/numbers?limit=1e3&sample", ["1e3", "10", "100", "1e3"]),
        ("/dialer?up_to&by=end", ["1e18"; 4]),
        ("/dialer?up_to&by=start&exact", ["1e5", "1e5", "1e4", "1e3"]),
        ("/dialer/recurrence?", [""; 4]),
    ];
    for (question, lengths) in grid {
        for ((pad, options), n) in pads.iter().zip(lengths) {
            let (cost, work) =
                planned(&format!("{question}&{}{n}&{options}", if n.is_empty() { "" } else { "n=" }));
            table.check(&format!("{question} {pad} {n}"), cost, work);
        }
    }
    let (cost, work) = planned(&format!("/dialer?n=10&{DISTINCT_KNIGHT}"));
    table.check("/dialer?distinct, a knight on 36 keys, 10", cost, work);
}

/// Questions that must be admitted, and answered, within the default deadline.
pub fn deadlines(table: &Estimates) {
    let polynomial = format!("/dialer?n=1e18&exact&up_to&by=end&piece=pawn&stay&{QWERTY}&at_most=10:AEIOU");
    for url in [
        "/dialer?n=1e18&next=A:E,E:AI,I:AEOU,O:IU,U:A",
        "/dialer?n=1e18&up_to&piece=king",
        &format!("/dialer?n=1e18&piece=pawn,knight&{QWERTY}"),
        &polynomial,
        // The components grow at different rates.
        "/dialer?n=8e7&exact&piece=wazir&keypad=123/.../45",
        &format!("/dialer?n=18&{DISTINCT_QUEEN}"),
        &format!("/dialer?n=1e18&up_to&by=end&exact&{DISTINCT_QUEEN}"),
        &format!("/dialer/sequence?n=18&exact&{DISTINCT_QUEEN}"),
        &format!("/dialer/numbers?n=18&{DISTINCT_QUEEN}"),
        &format!("/dialer?n=12&up_to&by=end&{DISTINCT_KNIGHT}"),
        &format!("/dialer/numbers?n=11&{DISTINCT_KNIGHT}"),
    ] {
        let (cost, work) = planned(url);
        table.check_deadline(&url.replace(QWERTY, "qwerty"), cost, work);
    }
}

pub fn fits(table: &Fits) {
    let qwerty = |query: &str| format!("/dialer?{QWERTY}&piece=queen&{query}");
    table.questions(models::graph::MODEL, &["/dialer?n=1&piece=king", &qwerty("n=1&at_most=10:AEIOU")]);
    table.questions(
        models::recursion::MODEL,
        &["/dialer?n=18&method=recursion", "/dialer?n=18&method=recursion&exact"],
    );
    table.questions(models::memo::MODEL, &["/dialer?n=1e5&method=memo", &qwerty("n=1e4&method=memo")]);
    table.questions(
        counting::sweep::MODEL,
        &["/dialer?n=1e6&method=bottom_up", &qwerty("n=1e4&method=bottom_up")],
    );
    table.questions(
        counting::exact_sum::MODEL,
        &["/dialer?n=3e4&method=bottom_up&exact", &qwerty("n=300&method=bottom_up&exact")],
    );
    table.questions(counting::characteristic_polynomial::MODEL, &[&qwerty("n=100&method=recurrence")]);
    table.questions(
        models::unrolling::MODEL,
        &[&format!("/dialer?n=18&{DISTINCT_QUEEN}"), &qwerty("n=5&distinct&method=bottom_up")],
    );
    table.questions(models::depth_first::MODEL, &[&format!("/dialer?n=10&{DISTINCT_KNIGHT}")]);
    table.questions(counting::sequence::MODEL, &["/dialer/sequence?n=1e5&keypad=1&stay"]);
    table.questions(
        models::numbers::MODEL,
        &["/dialer/numbers?n=100&limit=1e4", "/dialer/numbers?n=100&limit=1e3&sample"],
    );
}
