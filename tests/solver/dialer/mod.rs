//! The dialer's questions, asked as a caller writes them.

mod brute_force;
mod check;
mod count;
mod depth_first;
mod further_rules;
mod keypad;
mod numbers;
mod recurrence;
mod variants;

use knightwalk::internals::{
    domain::Refusal,
    parse_url as parse,
    solver::{Cost, Job},
};
use serde_json::Value;

const METHODS: [&str; 4] = ["recursion", "memo", "bottom_up", "recurrence"];
const QWERTY: &str = "keypad=1234567890/QWERTYUIOP/ASDFGHJKL/ZXCVBNM";

fn cost(url: &str) -> Result<Cost, Refusal> {
    Ok(parse(url)?.plan()?.cost)
}

/// The answer, which is also held to the size that was planned for it.
fn ask(url: &str) -> Value {
    let asked = parse(url).unwrap();
    let plan = asked.plan().unwrap();
    let cost = plan.cost;
    let json = plan.run(&Job::default()).unwrap().json;
    let names_and_query = 128 + asked.query().len();
    assert!(json.len() as f64 <= cost.answer_bytes + names_and_query as f64, "{url} outgrew its plan");
    serde_json::from_slice(&json).unwrap()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}
