//! What must hold of any question or refusal, whatever input it came from.

use std::{sync::Arc, time::Duration};

use knightwalk::internals::{
    api::{ENDPOINTS, params::Params},
    domain::{Code, Refusal},
    engine::{Limits, MIB, Solvable},
    parse_url,
    solver::{Cost, Halt, Job},
};
use serde_json::Value;

/// Every question is planned, and those within these limits are solved too.
const SOLVE_LIMITS: Limits = Limits { deadline: Duration::from_micros(200), solve_bytes: 16 * MIB };
/// What a plan leaves out of the size of its answer: the names, and a few numbers.
const FRAME_BYTES: usize = 512;
/// Room for the advice and the names, but not for an echo of a long input.
const DETAIL_CHARS: usize = 600;

/// Asks every route with the parameters that `fill` gives it.
pub fn check_every_route(fill: impl Fn(&mut Params) -> Result<(), Refusal>) {
    for endpoint in ENDPOINTS {
        let mut params = endpoint.params();
        check(fill(&mut params).and_then(|()| endpoint.ask(&params)));
    }
}

/// Checks a question, its plan and its answer, or else its refusal.
pub fn check(outcome: Result<Arc<dyn Solvable>, Refusal>) {
    let answered = outcome.map_err(Halt::from).and_then(|question| {
        parses_back(&question);
        plans_and_solves(&question)
    });
    if let Err(Halt::Refused(refusal)) = answered {
        check_refusal(&refusal);
    }
}

/// # Panics
/// If the refusal owns up to a bug, or repeats much of the input.
pub fn check_refusal(refusal: &Refusal) {
    assert_ne!(refusal.code, Code::Internal);
    assert!(refusal.detail.chars().count() <= DETAIL_CHARS, "{refusal}");
}

fn parses_back(question: &Arc<dyn Solvable>) {
    assert_eq!(parse_url(question.key()).map(|again| again.key().clone()), Ok(question.key().clone()));
}

fn plans_and_solves(question: &Arc<dyn Solvable>) -> Result<(), Halt> {
    let Cost { nanos, bytes, answer_bytes } = question.plan()?.cost;
    assert!(nanos >= 0.0 && bytes >= 0.0 && answer_bytes >= 0.0, "{} has no cost", question.key());

    let json = question.plan_within(SOLVE_LIMITS)?.run(&Job::default())?.json;
    let estimate = answer_bytes + (FRAME_BYTES + question.query().len()) as f64;
    assert!(json.len() as f64 <= estimate, "{} has {} bytes, over {estimate}", question.key(), json.len());

    let answer: Value = serde_json::from_slice(&json).expect("an answer is JSON");
    assert_eq!(answer["query"], question.query());
    if let Some(probability) = answer.get("probability") {
        assert!(probability.as_f64().is_some_and(|value| (0.0..=1.0).contains(&value)), "{answer}");
    }
    Ok(())
}
