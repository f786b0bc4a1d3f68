//! Long lists of blocked squares and the endless board, through every way in.

use serde_json::{Value, json};

use crate::server::{BINARY, Server, command, header};

/// So many distinct squares of a 500×500 board, none of them in the first ten rows.
fn squares(count: u32) -> Vec<[u32; 2]> {
    (0..count).map(|index| 5000 + 23 * index).map(|place| [place / 500, place % 500]).collect()
}

async fn post(server: &Server, path: &str, body: impl ToString) -> reqwest::Response {
    server.request("POST", path).body(body.to_string()).send().await.unwrap()
}

#[tokio::test]
async fn the_spellings_and_orders_of_a_set_share_one_entry_of_the_cache() {
    let server = Server::start(&[]);
    let first = server.get("/probability?n=8&k=5&start=corner&blocked=b3,c4").await;
    assert_eq!(header(&first, "x-cache"), "miss");
    for list in
        ["C4,b3,c4", "4:2,5:1", "(5,1),(4,2)", "[[4,2],[5,1]]", "4,2&blocked=5,1", "b3&blocked=&blocked=c4"]
    {
        let response = server.get(&format!("/probability?n=8&k=5&start=0:0&blocked={list}")).await;
        assert_eq!(header(&response, "x-cache"), "hit", "{list}");
    }
    for list in [json!([[5, 1], [4, 2]]), json!(["b3", [4, 2]]), json!(["5,1", "4,2"]), json!("b3, c4")] {
        let response =
            post(&server, "/probability", json!({"n": 8, "k": 5, "start": [0, 0], "blocked": list})).await;
        assert_eq!(header(&response, "x-cache"), "hit", "{list}");
    }
}

#[tokio::test]
async fn a_bad_list_is_refused_with_its_square_or_its_limit() {
    let server = Server::start(&[]);
    let lists = [
        (json!(squares(10_001)), "invalid_parameter", "10000"),
        (json!(squares(50_000)), "invalid_parameter", "10000"),
        (json!([[3, 3], [7, 500]]), "invalid_parameter", "7:500"),
        (json!([1, 2, 3, 4]), "invalid_parameter", "ambiguous"),
        (json!([[1, 2, 3]]), "invalid_parameter", "[1,2,3]"),
        (json!([1, 2]), "conflicting_parameters", "1:2"),
        (json!("3:3,9:9"), "conflicting_parameters", "9:9"),
    ];
    for (list, code, named) in lists {
        let body = json!({"n": 500, "k": 1, "start": "1:2", "target": "9:9", "blocked": list});
        let problem: Value = post(&server, "/probability", body).await.json().await.unwrap();
        assert_eq!(problem["code"], code, "{problem}");
        assert!(problem["detail"].as_str().unwrap().contains(named), "{problem}");
    }
}

#[tokio::test]
async fn the_longest_list_is_asked_again_as_a_body_and_leaves_the_log_short() {
    let server = Server::start(&[]);
    let body = json!({"n": 500, "k": 9, "start": "1:2", "blocked": squares(10_000), "stay": true});
    let answer: Value = post(&server, "/probability", body).await.json().await.unwrap();
    let again = post(&server, "/probability", answer["query"].as_str().unwrap()).await;
    assert_eq!(header(&again, "x-cache"), "hit");
    assert_eq!(again.json::<Value>().await.unwrap(), answer);

    let line = server.await_log("blocked=").await;
    assert!(line.len() < 600 && line.contains("blocked=10:0,…(10000 in all)&stay=true"), "{line:.700}");
    assert!(!server.get("/metrics").await.text().await.unwrap().contains("blocked"));
}

#[tokio::test]
async fn a_table_carries_columns_that_only_resemble_blocked_and_stay() {
    let server = Server::start(&[]);
    let table = "n,k,start,blocked,block,block_id,locked,state\n3,1,0:0,\"1:2,2:2\",A,7,yes,done\n";
    let answered = post(&server, "/batch?path=/probability", table).await.text().await.unwrap();
    assert!(answered.contains("\"1:2,2:2\",A,7,yes,done,0.125,"), "{answered}");
    let misspelt = post(&server, "/batch?path=/probability", "n,k,start,blokced\n3,1,0:0,1:2\n").await;
    assert_eq!(misspelt.status(), 400);
    assert!(misspelt.text().await.unwrap().contains("Did you mean `blocked`?"));
}

#[tokio::test]
async fn a_negative_square_of_the_endless_board_survives_a_table_that_is_fed_in_again() {
    let server = Server::start(&[]);
    let answer = async |table: &str| {
        post(&server, "/batch?path=/probability&n=inf", table).await.text().await.unwrap()
    };
    let answered = answer("k,start,target\n2,-8:3,-8:3\n").await;
    assert!(answered.contains(",0.125,"), "{answered}");
    assert_eq!(answer(&answered).await, answered);
}

#[test]
fn the_command_takes_a_negative_square() {
    let line = "probability --n inf --k 2 --start -8:3 --target start";
    let answer: Value =
        serde_json::from_slice(&command(BINARY).args(line.split(' ')).output().unwrap().stdout).unwrap();
    assert_eq!(answer["probability"], 0.125);
    assert_eq!(answer["query"], "n=inf&k=2&start=-8:3&target=-8:3");
}

#[tokio::test]
async fn the_endless_board_refuses_what_its_stand_in_could_get_wrong() {
    let server = Server::start(&["--deadline=2min"]);
    let refusals = [
        ("/probability?n=inf&k=1e17&target=start", "k"),
        ("/probability?n=inf&k=2&blocked=1:1", "blocked"),
        ("/probability?n=inf&k=2&piece=rook&legal", "piece"),
        ("/probability/map?n=inf&k=2", "n"),
    ];
    for (url, field) in refusals {
        let problem = server.json(url).await;
        assert_eq!([&problem["code"], &problem["field"]], ["unsupported", field], "{url}");
    }
}
