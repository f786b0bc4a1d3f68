//! The advice in a refusal, followed to the letter.

use std::{collections::BTreeMap, panic::catch_unwind, time::Duration};

use fastrand::Rng;
use knightwalk::internals::{
    domain::{Code, Refusal},
    engine::{Driver, Limits, MIB, Progress},
    parse_url,
    solver::{Cost, Job},
};
use serde_json::Value;

/// So short that whatever is advised is also quick to solve.
const TIGHT: Limits = Limits { deadline: Duration::from_millis(3), solve_bytes: 64 * MIB };
const DEFAULT: Limits = Limits { deadline: Duration::from_secs(10), solve_bytes: 512 * MIB };

fn driver(url: &str, limits: Limits) -> Driver {
    Driver::new(parse_url(url).unwrap_or_else(|refusal| panic!("{url}: {refusal}")), limits)
}

fn ask(url: &str, limits: Limits) -> Result<Value, Refusal> {
    driver(url, limits)
        .finish(&Job::default())
        .map(|solution| serde_json::from_slice(&solution.json).unwrap())
}

/// The URL that the refusal of `url` gives as `would_fit`.
fn advised(url: &str, limits: Limits) -> String {
    let refusal = ask(url, limits).expect_err(url);
    let query = refusal.would_fit.unwrap_or_else(|| panic!("{url} got no advice: {}", refusal.detail));
    format!("{}?{query}", url.split('?').next().unwrap())
}

/// The values in the canonical query of `url`.
fn values(url: &str) -> BTreeMap<String, String> {
    form_urlencoded::parse(parse_url(url).unwrap().query().as_bytes()).into_owned().collect()
}

fn integer(url: &str, name: &str) -> u64 {
    values(url)[name].parse().unwrap()
}

fn has_two_squares(url: &str) -> bool {
    let values = values(url);
    values.get("target").is_some_and(|target| *target != format!("{}:{}", values["row"], values["column"]))
}

/// Whether an answer is more than a plain 0 or 1, a `null`, or an empty list.
fn says_something(answer: &Value) -> bool {
    let is_positive = |value: &Value| value.as_f64().is_some_and(|number| number > 0.0);
    match answer {
        _ if let Some(points) = answer["points"].as_array() => says_something(points.last().unwrap()),
        _ if let Some(rows) = answer["grid"].as_array() => {
            rows.iter().flat_map(|row| row.as_array().unwrap()).any(is_positive)
        }
        _ if let Some(numbers) = answer["numbers"].as_array() => !numbers.is_empty(),
        _ if let Some(counts) = answer["counts"].as_array() => counts.iter().any(is_positive),
        _ if let Some(log10) = answer.get("log10") => log10.is_number() && answer["probability"] != 1.0,
        _ if let Some(moves) = answer.get("expected_moves") => moves.as_f64() > Some(1.0),
        _ => ["count", "moves"].iter().any(|name| is_positive(&answer[name])) || answer["initial"].is_array(),
    }
}

/// Checks that the advice on `url` is answered, says something, and is the same kind of question.
fn assert_good_advice(url: &str, limits: Limits) -> String {
    let advised = advised(url, limits);
    let answer = ask(&advised, limits).unwrap_or_else(|refusal| panic!("{url} led to {advised}: {refusal}"));
    assert_eq!(has_two_squares(url), has_two_squares(&advised), "{url} led to {advised}");
    let (mut before, after) = (values(url), values(&advised));
    // Without `method` it is the caller's own question, whatever its answer.
    before.remove("method");
    assert!(before == after || says_something(&answer), "{url} led to {answer:.300}");
    for name in ["piece", "legal", "stay", "exit", "up_to", "keypad", "distinct", "at_most", "end"] {
        assert_eq!(before.get(name), after.get(name), "{url} led to {advised}");
    }
    assert_eq!(before.contains_key("blocked"), after.contains_key("blocked"), "{url} led to {advised}");
    advised
}

/// Checks the advice on each refusal among 150 questions, of which at least 60 must be refused.
fn assert_advice_holds(question: fn(&mut Rng) -> String) {
    let mut rng = Rng::with_seed(3);
    let is_refused = |url: &String| parse_url(url).expect(url).plan_within(TIGHT).is_err();
    let refused: Vec<_> = (0..150).map(|_| question(&mut rng)).filter(is_refused).collect();
    assert!(refused.len() >= 60, "only {} were refused", refused.len());
    let failures = refused.iter().filter(|url| catch_unwind(|| assert_good_advice(url, TIGHT)).is_err());
    assert_eq!(failures.count(), 0);
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn size(rng: &mut Rng, most_digits: u32) -> u64 {
    rng.u64(20..100) * 10_u64.pow(rng.u32(0..most_digits - 1)) + rng.u64(0..10)
}

/// A board with a piece on it, and a target that the piece can reach by an even number of moves.
fn position(rng: &mut Rng) -> (String, String) {
    let width = size(rng, 9);
    let piece =
        pick(rng, &["knight", "knight", "king", "wazir", "ferz", "camel", "zebra", "2:4", "knight&stay"]);
    let height = match rng.u8(0..6) {
        0 if piece == "knight" => rng.u64(3..6),
        1 => size(rng, 9),
        _ => width,
    };
    let mut place = |length: u64| [0, length / 2, length - 1, rng.u64(0..length)][rng.usize(0..4)];
    let (row, column, end_row, end_column) = (place(height), place(width), place(height), place(width));
    let toward =
        |from: u64, to: u64| if to < from { from - (from - to) / 4 * 4 } else { from + (to - from) / 4 * 4 };
    let near = if column < 8 { column + 4 } else { column - 4 };
    let target = if rng.bool() { (row, near) } else { (toward(row, end_row), toward(column, end_column)) };
    let blocked =
        if rng.u8(0..4) == 0 { format!("&blocked={}:{}", height / 2, column ^ 1 ^ 2) } else { String::new() };
    let blocked =
        if column ^ 3 < width && (height / 2, column ^ 3) != target { blocked } else { String::new() };
    let start = format!("height={height}&width={width}&piece={piece}{blocked}&start={row}:{column}");
    (start, format!("target={}:{}", target.0, target.1))
}

#[test]
fn advice_on_a_number_of_moves_gets_a_real_answer() {
    assert_advice_holds(|rng| {
        let ((start, target), moves) = (position(rng), 2 * size(rng, 14));
        match rng.u8(0..9) {
            8 => format!("/probability/sequence?{start}&k={}&{target}&exact", size(rng, 4)),
            0 => format!("/probability?{start}&k={moves}{}", pick(rng, &["", "&exact", "&method=forward"])),
            1 | 2 => format!(
                "/probability?{start}&k={moves}&{target}{}",
                pick(rng, &["", "&exact", "&legal", "&method=lanczos", "&exact&method=stencil"]),
            ),
            3 => format!(
                "/probability/curve?{start}&k={moves}&{target}&spacing={}",
                pick(rng, &["log", "linear"])
            ),
            4 => {
                format!("/probability/distribution?{start}&k={moves}&{}", pick(rng, &["normalize", "legal"]))
            }
            5 => {
                // A camel's two colours nearly tie, and only the solve can tell whether their ratio is accurate.
                let board = start.split("&start").next().unwrap().replace("camel", "knight");
                format!("/probability/map?{board}&k={moves}&normalize")
            }
            6 => format!(
                "/probability/paths?{start}&k={moves}&{target}{}",
                pick(rng, &["", "&exact", "&up_to"])
            ),
            _ => format!("/probability/paths?{start}&k={moves}&exit{}", pick(rng, &["", "&up_to"])),
        }
    });
}

#[test]
fn advice_on_a_time_or_a_distance_gets_a_real_answer() {
    assert_advice_holds(|rng| {
        let (start, target) = position(rng);
        match rng.u8(0..4) {
            2 => format!("/probability/distance?{start}&{target}{}", pick(rng, &["", "&paths"])),
            3 => format!("/probability/reach?{start}"),
            0 => format!("/probability/lifetime?{start}{}", pick(rng, &["", "&exact", "&percentile=50"])),
            _ => format!("/probability/arrival?{start}&{target}{}", pick(rng, &["", "&exact"])),
        }
    });
}

#[test]
fn advice_on_the_dialer_gets_some_numbers() {
    assert_advice_holds(|rng| {
        let dialing =
            pick(rng, &["start=1&end=2", "start=1&end=3", "piece=queen&at_most=9:123", "piece=wazir&end=5"]);
        match rng.u8(0..3) {
            0 => {
                let options = pick(rng, &["exact", "method=recursion", "exact&method=memo", "exact&by=end"]);
                format!("/dialer?n={}&{dialing}&{options}", size(rng, 17))
            }
            1 => format!("/dialer/sequence?n={}&{dialing}&exact", size(rng, 4)),
            _ => format!(
                "/dialer/numbers?n={}&{dialing}&limit={}&offset=1e90",
                rng.u64(500..1000),
                size(rng, 3)
            ),
        }
    });
}

#[test]
fn a_smaller_board_keeps_a_near_target_near() {
    let url = advised("/probability/arrival?n=1e6&start=500000:500000&target=500001:500002", DEFAULT);
    let (row, column) = (integer(&url, "row"), integer(&url, "column"));
    assert_eq!(values(&url)["target"], format!("{}:{}", row + 1, column + 2));
    assert!(integer(&url, "n") >= 400 && row.abs_diff(integer(&url, "n") / 2) <= 1, "{url}");
}

#[test]
fn a_recurrence_is_advised_a_board_that_is_small_enough() {
    assert_good_advice(
        "/probability/recurrence?n=9404&start=0:9403&target=0:3",
        Limits { deadline: Duration::from_millis(200), ..DEFAULT },
    );
}

#[test]
fn a_target_too_far_in_the_tail_is_advised_more_moves() {
    let url = advised("/probability?n=1e6&start=0:0&target=999999:999999&k=3e10", DEFAULT);
    assert_eq!(integer(&url, "n"), 1_000_000);
    assert!((30_000_000_001..300_000_000_000).contains(&integer(&url, "k")), "{url}");
    assert!(says_something(&ask(&url, DEFAULT).unwrap()));
}

#[test]
fn a_curve_that_begins_too_far_in_the_tail_is_advised_about_the_least_k_min_that_fits() {
    let url = "/probability/curve?n=10000&k=1e8&start=0:0&target=9999:9999&points=5&spacing=log";
    let advised = assert_good_advice(url, DEFAULT);
    let (mut values_after, first) = (values(&advised), integer(&advised, "k_min"));
    values_after.remove("k_min");
    assert_eq!(values_after, values(url));
    let earlier = parse_url(&format!("{url}&k_min={}", first / 100 * 98)).unwrap();
    assert!(earlier.plan_within(DEFAULT).is_err(), "{advised}");
}

#[test]
fn a_refusal_that_is_found_while_solving_gets_advice_too() {
    let maze = "/probability?n=24&piece=1:20&start=3:20&target=23:10&k=68719476736";
    assert_eq!(values(&assert_good_advice(&format!("{maze}&method=lanczos"), DEFAULT)), values(maze));

    // Lanczos is planned, and there is no time for the matrix power when it withholds its answer.
    let planned = parse_url(maze).unwrap().plan().unwrap().cost.nanos;
    let limits = Limits { deadline: Duration::from_secs_f64(1.5 * planned / 1e9), ..DEFAULT };
    assert_eq!(ask(maze, limits).unwrap_err().code, Code::Unsupported);
    assert_good_advice(maze, limits);
}

#[test]
fn a_rule_that_would_have_to_go_is_named_but_is_no_would_fit() {
    let url = "/dialer/recurrence?distinct&piece=queen&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ";
    let refusal = ask(url, DEFAULT).unwrap_err();
    assert!(refusal.detail.ends_with("It would fit without `distinct`."), "{refusal}");
    assert_eq!(refusal.would_fit, None);
}

#[test]
fn the_search_for_advice_takes_only_quick_steps_and_stops_when_it_is_cancelled() {
    let url = "/probability/curve?height=1e8&width=99999999&k=1e15&start=0:0&target=8000:8000&points=10001\
               &spacing=log&piece=camel";
    let outcome = |job: &Job| match driver(url, DEFAULT).run_while(job, Cost::is_quick) {
        Err(refusal) => refusal,
        Ok(Progress::Solved(..) | Progress::Unfinished(_)) => panic!("it was admitted, or a step was heavy"),
    };
    assert!(outcome(&Job::default()).would_fit.is_some());

    let job = Job::cancelled_after(3);
    let refusal = outcome(&job);
    assert_eq!((refusal.code, refusal.would_fit, job.checkpoints_left()), (Code::TooCostly, None, -1));
}

#[test]
fn a_sliding_piece_is_advised_a_smaller_board_and_keeps_its_moves() {
    let url = advised("/probability/paths?n=1000&k=2&start=corner&piece=rook", DEFAULT);
    assert!(integer(&url, "k") > 0, "{url}");
}

#[test]
fn a_smaller_map_does_not_underflow_to_zeros() {
    assert_good_advice(
        "/probability/map?n=6800&k=1e8",
        Limits { deadline: Duration::from_millis(50), ..DEFAULT },
    );
}
