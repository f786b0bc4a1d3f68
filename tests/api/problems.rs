//! The guide's tables of well-known problems and of pieces say what the service answers.

use std::fs;

use serde_json::Value;

use crate::server::Server;

/// The cells of each row of the table in the API guide that has this header.
fn table(header: &str) -> Vec<Vec<String>> {
    let guide = fs::read_to_string("docs/api.md").unwrap();
    let rows =
        guide.lines().skip_while(|line| *line != header).skip(2).take_while(|line| line.starts_with('|'));
    let cells =
        |row: &str| row.trim_matches('|').split('|').map(|cell| cell.trim().replace('`', "")).collect();
    let rows: Vec<_> = rows.map(cells).collect();
    assert!(!rows.is_empty(), "the guide has no table {header}");
    rows
}

#[tokio::test]
async fn each_well_known_problem_has_the_value_that_the_guide_gives() {
    let server = Server::start(&[]);
    for row in table("| Problem | URL | Field | Value |") {
        let [problem, url, field, value] = row.as_slice() else { panic!("{row:?} is not four cells") };
        let answer = server.json(url).await;
        let is_right = match field.split('.').fold(&answer, |object, name| &object[name]) {
            Value::String(digits) => digits == value,
            // Instruction sets may round the last digits differently.
            Value::Number(number) => {
                (number.as_f64().unwrap() / value.parse::<f64>().unwrap() - 1.0).abs() < 1e-12
            }
            _ => false,
        };
        assert!(is_right, "{problem} has {field} {value}, but the answer is {answer}");
    }
}

#[tokio::test]
async fn each_named_piece_has_the_leap_that_the_guide_gives() {
    let server = Server::start(&[]);
    for row in table("| Piece | Leap | Moves |") {
        let grid = async |piece: &str| {
            server.json(&format!("/probability/distribution?n=9&k=1&start=center&piece={piece}")).await["grid"].take()
        };
        let named: Vec<Vec<f64>> = serde_json::from_value(grid(&row[0]).await).unwrap();
        assert_eq!(Value::from(named.clone()), grid(&row[1]).await, "{row:?}");
        let moves = named.iter().flatten().filter(|&&cell| cell > 0.0).count();
        assert!(row[2].starts_with(&moves.to_string()), "{row:?} has {moves} moves");
    }
}

#[tokio::test]
async fn nine_hundred_distributions_solve_the_flea_circus() {
    let server = Server::start(&[]);
    let mut empty = vec![1.0; 900];
    for start in 0..900 {
        let (row, column) = (start / 30, start % 30);
        let url = format!("/probability/distribution?n=30&k=50&piece=wazir&legal&start={row}:{column}");
        let grid: Vec<Vec<f64>> = serde_json::from_value(server.json(&url).await["grid"].take()).unwrap();
        empty.iter_mut().zip(grid.iter().flatten()).for_each(|(empty, flea)| *empty *= 1.0 - flea);
    }
    assert_eq!(format!("{:.6}", empty.iter().sum::<f64>()), "330.721154");
}
