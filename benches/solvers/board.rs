//! How fast the board's solvers are. Each starts on row 1, column 2, as the baseline does.

use std::hint::black_box;

use knightwalk::internals::{
    domain::{Board, MoveSet, Piece, Square},
    solver::{
        Job, Lease, WorkerSource,
        planner::Algorithm,
        probability::{Method, Scaled, SurvivalTask, Walk, methods::stencil, plans},
    },
};

use crate::{
    harness::{
        Floor::{Speedup, Within},
        Speeds,
    },
    textbook::{CAMEL, KING, KNIGHT, survival, survival_of},
};

pub const ENDLESS: u64 = 1_000_000_000_000_000_000;
const STENCIL: Option<Method> = Some(Method::Stencil);

pub fn piece(names: &str) -> MoveSet {
    Piece::from_names(names.split(',')).and_then(MoveSet::try_from).expect("a leaper")
}

pub fn walk(height: u64, width: u64, piece: &MoveSet) -> Walk {
    let board = Board::new(black_box(height), black_box(width)).expect("a board");
    Walk::new(board, piece, Square { row: 1, column: 2 }, None)
}

pub fn knight(n: u64) -> Walk {
    walk(n, n, &MoveSet::default())
}

/// Plans and solves, and gives the last probability.
pub fn solve(walk: Walk, moves: &[u64], method: Option<Method>, job: &Job) -> Scaled {
    let plan = plans::survival(walk, black_box(moves), method);
    plan.run(job).expect("an answer").0[moves.len() - 1]
}

pub fn speeds(speeds: &Speeds) {
    stencil_against_textbook(speeds);
    other_pieces(speeds);
    any_size(speeds);
    second_worker(speeds);
}

/// The baseline for `k` moves, of which it makes only enough for some milliseconds: its time is
/// proportional to k. It returns how many times too few that is, and the work.
fn textbook(n: u64, k: u64) -> (f64, impl Fn() -> f64) {
    let timed = k.min((4_000_000 / (n * n)).max(20));
    let [n, moves] = [n, timed].map(|size| usize::try_from(size).expect("a small size"));
    (k as f64 / timed as f64, move || survival(black_box(n), black_box(moves)))
}

fn stencil_against_textbook(speeds: &Speeds) {
    let job = Job::default();
    for (n, k, floor) in [(8, 30, 7.5), (25, 100, 40.0), (100, 1000, 63.0), (500, 1000, 140.0)] {
        let (scale, baseline) = textbook(n, k);
        let ours = || solve(knight(n), &[k], STENCIL, &job);
        speeds.compare_scaled(&format!("stencil, n={n}, k={k}"), Speedup(floor), scale, baseline, ours);
    }
    // With no window, and on even boards, every cell is swept at every move.
    let whole = |n, k| stencil::Sweep.run(&SurvivalTask { walk: knight(n), moves: [k].into() }, &job);
    let (scale, baseline) = textbook(500, 1000);
    speeds.compare_scaled("stencil, n=500, k=1000, with no window", Speedup(70.0), scale, baseline, || {
        whole(500, 1000)
    });
    let work = "stencil, n=2000, k=4000, with no window, against n=500's rate";
    speeds.compare_scaled(work, Speedup(0.48), 16.0, || whole(500, 4000), || whole(2000, 4000));
}

fn other_pieces(speeds: &Speeds) {
    let compare = |names: &str, baseline: fn(usize, usize) -> f64| {
        let (piece, job) = (piece(names), Job::default());
        let ours = || solve(walk(200, 300, &piece), &[1000], STENCIL, &job);
        let baseline = || baseline(black_box(200), black_box(300));
        speeds.compare_scaled(
            &format!("stencil, {names}, 200×300, k=1000"),
            Speedup(21.0),
            20.0,
            baseline,
            ours,
        );
    };
    compare("king", |height, width| survival_of(KING, height, width, 50));
    compare("camel", |height, width| survival_of(CAMEL, height, width, 50));
    compare("king,knight", |height, width| {
        const BOTH: [(isize, isize); 16] = {
            let mut both = [(0, 0); 16];
            let (king, knight) = both.split_at_mut(8);
            king.copy_from_slice(&KING);
            knight.copy_from_slice(&KNIGHT);
            both
        };
        survival_of(BOTH, height, width, 50)
    });
}

fn any_size(speeds: &Speeds) {
    let job = Job::default();
    let auto = |n, k| solve(knight(n), &[k], None, &job);
    for (n, k, floor) in [(100, 10_000, 2100.0), (1000, 100_000, 140_000.0)] {
        let (scale, baseline) = textbook(n, k);
        speeds.compare_scaled(&format!("auto, n={n}, k={k}"), Speedup(floor), scale, baseline, || auto(n, k));
    }
    speeds.compare(
        "auto, n=100, k=10^18, against k=10^4",
        Within(1.45),
        || auto(100, 10_000),
        || auto(100, ENDLESS),
    );
    speeds.compare(
        "auto, n=10^9, k=1000, against n=1000",
        Within(1.45),
        || auto(1000, 1000),
        || auto(1_000_000_000, 1000),
    );
    let points: Vec<u64> = (0..=100).map(|point| point * 10_000).collect();
    let curve = || solve(knight(100), &points, None, &job);
    speeds.compare(
        "curve, n=100, k=10^6, against its last point",
        Within(1.75),
        || auto(100, 1_000_000),
        curve,
    );
    let lifetime = || plans::lifetime(knight(500), false).unwrap().run(&job);
    speeds.compare("lifetime, n=500, against k=10^18", Within(1.4), || auto(500, ENDLESS), lifetime);
}

fn second_worker(speeds: &Speeds) {
    struct Idle;
    impl WorkerSource for Idle {
        fn borrow(&self) -> Option<Lease> {
            Some(Box::new(()))
        }
    }
    let (one, two) = (Job::default(), Job::with_workers(Idle));
    for (name, k, method) in [
        ("stencil, n=1000, k=6000", 6000, Method::Stencil),
        ("lanczos, n=1000, k=10^18", ENDLESS, Method::Lanczos),
    ] {
        let with = |job| solve(knight(1000), &[k], Some(method), job);
        speeds.compare(
            &format!("two workers, {name}, against one"),
            Speedup(1.2),
            || with(&one),
            || with(&two),
        );
    }
}
