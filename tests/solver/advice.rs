//! The advice in a `too_costly` refusal, followed to the letter.

use std::time::Duration;

use knightwalk::internals::{
    engine::{Driver, Limits, MIB},
    parse_url,
    solver::Job,
};
use serde_json::Value;

/// So short that whatever is advised is also quick to solve.
const LIMITS: Limits = Limits { deadline: Duration::from_millis(20), solve_bytes: 64 * MIB };

/// The URLs that the refusal of `url` advises, or `None` if it is admitted.
fn advised(url: &str) -> Option<Vec<String>> {
    let question = parse_url(url).unwrap();
    question.plan_within(LIMITS).err()?;
    let refusal = Driver::new(question, LIMITS).finish(&Job::default()).err()?;
    let (_, changes) =
        refusal.detail.split_once("It would fit ").unwrap_or_else(|| panic!("{url}: {}", refusal.detail));
    let (path, query) = url.split_once('?').unwrap();
    let name = |pair: &str| pair.split('=').next().unwrap().to_owned();
    let follow = |change: &str| {
        let edits: Vec<&str> = change.split('`').skip(1).step_by(2).collect();
        let kept = query.split('&').filter(|pair| edits.iter().all(|edit| name(edit) != name(pair)));
        let pairs: Vec<&str> = kept.chain(edits.iter().copied().filter(|edit| edit.contains('='))).collect();
        format!("{path}?{}", pairs.join("&"))
    };
    Some(changes.split(", or ").map(follow).collect())
}

/// Checks that `url` is admitted and answered, and that its answer says something.
fn assert_real_answer(url: &str) {
    let plan =
        parse_url(url).unwrap().plan_within(LIMITS).unwrap_or_else(|refusal| panic!("{url}: {refusal}"));
    let solution = plan.run(&Job::default()).unwrap_or_else(|halt| panic!("{url}: {halt}"));
    let answer: Value = serde_json::from_slice(&solution.json).unwrap();
    let last = answer["points"].as_array().and_then(|points| points.last()).unwrap_or(&answer);
    assert!(last["log10"].is_number() || last["expected_moves"].as_f64() > Some(1.0), "{url}: {answer}");
}

#[test]
fn whatever_is_advised_gets_a_real_answer() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..60 {
        let mut size = |most: u32| rng.u64(20..100) * 10_u64.pow(rng.u32(0..most));
        let (width, moves) = (size(7), 2 * size(12));
        let (height, board) = match rng.u64(0..8) {
            strip @ 3..=5 => (strip, format!("height={strip}&width={width}")),
            _ => (width, format!("n={width}")),
        };
        // The target is two knight's moves from the start.
        let (row, column) = (rng.u64(0..height), rng.u64(0..width - 4));
        let place = format!("{board}&start={row}:{column}");
        let target = format!("target={row}:{}", column + 4);
        let url = match rng.u8(0..6) {
            0 => format!("/probability?{place}&k={moves}&exact"),
            1 => format!("/probability?{place}&k={moves}&{target}&exact"),
            2 => format!("/probability?{place}&k={moves}&{target}&method=stencil"),
            3 => format!("/probability/distribution?{place}&k={moves}"),
            4 => format!("/probability/lifetime?{place}&exact"),
            _ => format!("/probability/arrival?{place}&target=0:{}", width - 1),
        };
        let Some(changed) = advised(&url) else { continue };
        refused += 1;
        assert!(
            changed.iter().any(|changed| !url.contains(changed.split('&').next_back().unwrap())),
            "{url} got no size"
        );
        for url in changed {
            assert_real_answer(&url);
        }
    }
    assert!(refused >= 40, "only {refused} were refused");
}

#[test]
fn a_strip_is_not_advised_to_be_too_narrow_for_any_move() {
    let changed = advised("/probability/lifetime?height=3&width=1e6&start=0:0&exact").unwrap();
    assert!(changed.iter().all(|url| !url.ends_with("height=1")), "{changed:?}");
}
