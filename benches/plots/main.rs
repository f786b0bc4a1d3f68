//! Draws the plots in `docs/`: `cargo bench --bench plots`.

use std::{error::Error, time::Instant};

use knightwalk::internals::{
    domain::{Board, MoveSet, Square},
    solver::{
        Job, Plan,
        probability::{Method, Walk, plans},
    },
};
use plotters::prelude::*;

type Drawn = Result<(), Box<dyn Error>>;

/// Colours that stay apart for the colour-blind (Okabe and Ito).
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
];
const FONT: (&str, u32) = ("sans-serif", 17);
/// The default deadline.
const MOST_NANOS: f64 = 1e10;

fn main() -> Drawn {
    methods()?;
    costs()
}

/// The walk and the moves of a knight on row 1, column 2, with n and k as powers of ten.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the sizes are in range")]
fn question(n: f64, k: f64) -> (Walk, u64) {
    let [n, k] = [n, k].map(|exponent| 10_f64.powf(exponent).round() as u64);
    let board = Board::new(n, n).expect("a board");
    (Walk::new(board, &MoveSet::default(), Square { row: 1, column: 2 }, None), k)
}

fn plan(n: f64, k: f64) -> Plan<impl Sized + use<>> {
    let (walk, moves) = question(n, k);
    plans::survival(walk, &[moves], None)
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "the library passes a reference")]
fn power_of_ten(exponent: &f64) -> String {
    format!("1e{exponent:.0}")
}

/// Which method the planner picks, for each n and k.
fn methods() -> Drawn {
    let area = SVGBackend::new("docs/methods.svg", (760, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(18)
        .set_left_and_bottom_label_area_size(58)
        .build_cartesian_2d(0.0..9.0, 0.6..5.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_mesh()
        .label_style(FONT)
        .x_labels(10)
        .y_labels(5)
        .x_desc("moves, k")
        .y_desc("side of the board, n");
    mesh.x_label_formatter(&power_of_ten).y_label_formatter(&power_of_ten).draw()?;
    let regions = [
        (Some(Method::Stencil), "stencil", COLOURS[0]),
        (Some(Method::Lanczos), "lanczos", COLOURS[1]),
        (Some(Method::MatrixPower), "matrix_power", COLOURS[2]),
        (Some(Method::Spectral), "spectral", COLOURS[4]),
    ];
    for (method, name, colour) in regions {
        let rows = (6..50).flat_map(|row| {
            let n = f64::from(row) / 10.0;
            let chosen = |step: &i32| {
                let (n, k) = (n + 0.05, f64::from(*step) / 20.0 + 0.025);
                let (walk, moves) = question(n, k);
                plans::first_method(&walk, moves).filter(|_| plan(n, k).cost.nanos <= MOST_NANOS) == method
            };
            let steps: Vec<i32> = (0..180).filter(chosen).collect();
            let bar = |run: &[i32]| {
                [(f64::from(run[0]) / 20.0, n), (f64::from(run[run.len() - 1] + 1) / 20.0, n + 0.1)]
            };
            steps
                .chunk_by(|a, b| a + 1 == *b)
                .map(|run| Rectangle::new(bar(run), colour.filled()))
                .collect::<Vec<_>>()
        });
        chart
            .draw_series(rows)?
            .label(name)
            .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 14, y + 6)], colour.filled()));
    }
    chart
        .configure_series_labels()
        .label_font(FONT)
        .background_style(WHITE)
        .position(SeriesLabelPosition::LowerRight)
        .draw()?;
    Ok(area.present()?)
}

/// The measured time of `auto` against k, for several n.
fn costs() -> Drawn {
    let area = SVGBackend::new("docs/costs.svg", (760, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(18)
        .set_left_and_bottom_label_area_size(62)
        .build_cartesian_2d(0.0..9.0, -6.5..1.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).label_style(FONT).x_labels(10).y_labels(8).x_desc("moves, k").y_desc("seconds");
    mesh.x_label_formatter(&power_of_ten).y_label_formatter(&power_of_ten).draw()?;
    for (n, colour) in [8.0_f64, 25.0, 100.0, 1000.0, 1e9].into_iter().zip(COLOURS) {
        let moves = (0..=18)
            .map(|step| f64::from(step) / 2.0)
            .filter(|&k| plan(n.log10(), k).cost.nanos <= MOST_NANOS);
        let line = LineSeries::new(moves.map(|k| (k, seconds(n.log10(), k).log10())), colour.stroke_width(3));
        let name = if n < 1e9 { format!("n = {n}") } else { format!("n = {n:e}") };
        chart
            .draw_series(line)?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(3)));
    }
    chart
        .configure_series_labels()
        .label_font(FONT)
        .background_style(WHITE)
        .position(SeriesLabelPosition::UpperLeft)
        .draw()?;
    Ok(area.present()?)
}

/// The best time to plan and solve, among the runs that fit in a twentieth of a second.
fn seconds(n: f64, k: f64) -> f64 {
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    while began.elapsed().as_secs_f64() < 0.05 {
        let run = Instant::now();
        std::hint::black_box(plan(n, k).run(&Job::default())).expect("an answer");
        best = best.min(run.elapsed().as_secs_f64());
    }
    best
}
