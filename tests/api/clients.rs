//! Slow and broken clients are cut off, and others are still served.

use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::{sleep, timeout},
};

use crate::{
    ONE_WORKER, occupy,
    server::{BINARY, Server, command, eventually},
};

const SHORT_TIMEOUT: &[&str] = &["--client-timeout=1s", "--deadline=2min"];
const LONG_TIMEOUT: &[&str] = &["--client-timeout=1h", "--deadline=2min"];

/// About 15 MB of answer, more than the kernel buffers.
pub fn huge(index: u32) -> String {
    format!("/dialer/sequence?exact&n={}", 9000 + index)
}

/// All that the server sends before it closes the connection.
async fn read_until_closed(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    // A reset ends the reading as well as a close does.
    timeout(Duration::from_mins(1), stream.read_to_end(&mut bytes)).await.expect("it stayed open").ok();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[tokio::test]
async fn a_connection_that_stops_talking_is_closed_in_any_state() {
    let server = Server::start(SHORT_TIMEOUT);
    let openings = [
        "",
        "GET /dialer?n=2 HTTP/1.1\r\nHost: te",
        "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n",
        "PRI * HT",
        "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0",
    ];
    let mut streams = Vec::new();
    for opening in openings {
        streams.push(server.send_raw(opening).await);
    }
    assert_eq!(server.get("/dialer?n=2").await.status(), 200);
    for stream in streams {
        read_until_closed(stream).await;
    }
}

#[tokio::test]
async fn trickling_headers_does_not_keep_a_connection_open() {
    let server = Server::start(SHORT_TIMEOUT);
    let mut stream = server.send_raw("GET /healthz HTTP/1.1\r\nX-Slow: ").await;
    eventually("the server to hang up", async || stream.write_all(b"z").await.err()).await;
}

#[tokio::test]
async fn a_trickled_body_gets_408() {
    let server = Server::start(SHORT_TIMEOUT);
    let mut stream =
        server.send_raw("POST /dialer HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n{").await;
    while timeout(Duration::from_millis(300), stream.peek(&mut [0])).await.is_err() {
        stream.write_all(b" ").await.ok();
    }
    let response = read_until_closed(stream).await;
    assert!(response.starts_with("HTTP/1.1 408") && response.contains("request_timeout"), "{response}");
}

#[tokio::test]
async fn a_chunked_body_is_bounded_too() {
    let server = Server::start(LONG_TIMEOUT);
    let head =
        "POST /dialer HTTP/1.1\r\nHost: test\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n";
    let chunk = format!("10000\r\n{}\r\n", " ".repeat(0x10000));
    let stream = server.send_raw([head, &chunk.repeat(17), "0\r\n\r\n"].concat()).await;
    assert!(read_until_closed(stream).await.starts_with("HTTP/1.1 413"));
}

#[tokio::test]
async fn unfinished_bodies_hold_bounded_memory_and_small_ones_still_pass() {
    let server = Server::start(LONG_TIMEOUT);
    let request = format!(
        "POST /dialer HTTP/1.1\r\nHost: test\r\nContent-Length: 1000001\r\n\r\n{}",
        " ".repeat(1_000_000)
    );
    let mut streams = Vec::new();
    for _ in 0..24 {
        streams.push(server.send_raw(&request).await);
    }
    let refused = async || (server.metric(r#"refusals_total{code="overloaded"}"#).await >= 8).then_some(());
    eventually("all but 16 MiB to be refused", refused).await;
    assert_eq!(server.request("POST", "/dialer").body("n=2").send().await.unwrap().status(), 200);
}

#[tokio::test]
async fn a_caller_that_waits_for_a_solve_is_not_idle() {
    let server = Server::start(&[ONE_WORKER, &["--client-timeout=1s"]].concat());
    let _caller = occupy(&server).await;
    sleep(Duration::from_secs(2)).await;
    assert_eq!(server.metric(crate::HEAVY_RUNNING).await, 1);
}

#[tokio::test]
async fn a_reader_that_stalls_is_cut_off() {
    let server = Server::start(SHORT_TIMEOUT);
    let stalled = server.begin(&huge(0)).await;
    stalled.readable().await.unwrap();
    server.await_metric("connections", 1).await;
    let response = read_until_closed(stalled).await;
    assert!(response.starts_with("HTTP/1.1 200") && !response.ends_with('}'));
}

#[tokio::test]
async fn stalled_readers_make_room_for_one_that_reads() {
    let server = Server::start(LONG_TIMEOUT);
    let mut stalled = Vec::new();
    for index in 0..3 {
        let stream = server.begin(&huge(index)).await;
        stream.readable().await.unwrap();
        stalled.push(stream);
    }
    let answered = async || server.get(&huge(3)).await.error_for_status().ok();
    assert!(eventually("room for an answer", answered).await.text().await.unwrap().ends_with('}'));

    let mut whole = 0;
    for stream in stalled {
        whole += u32::from(read_until_closed(stream).await.ends_with('}'));
    }
    assert_eq!(whole, 2);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_reader_that_is_slow_but_steady_gets_its_whole_answer() {
    let server = Server::start(&["--client-timeout=4s", "--deadline=2min"]);
    let mut stream = server.begin(&huge(0)).await;
    // Over these six seconds it takes far less than a socket's usual buffer.
    for _ in 0..120 {
        stream.read_exact(&mut vec![0; 8192]).await.unwrap();
        sleep(Duration::from_millis(50)).await;
    }
    assert!(read_until_closed(stream).await.ends_with('}'));
}

#[tokio::test]
async fn thousands_of_idle_connections_leave_room_for_others() {
    assert!(rlimit::increase_nofile_limit(4096).unwrap() >= 4096, "this needs 4,096 descriptors");
    let server = Server::start(LONG_TIMEOUT);
    let mut idle = Vec::new();
    for _ in 0..2500 {
        idle.push(server.send_raw("").await);
    }
    server.await_metric("connections", 2501).await;
    assert_eq!(server.get("/dialer?n=2").await.status(), 200);
}

#[tokio::test]
async fn idle_connections_give_way_when_descriptors_run_out() {
    let script = r#"ulimit -n 64 && exec "$0" --port=0 --client-timeout=1h"#;
    let server = Server::spawn(command("sh").args(["-c", script, BINARY]));
    let mut idle = Vec::new();
    for _ in 0..400 {
        idle.push(server.send_raw("").await);
    }
    let answered = async || server.request("GET", "/dialer?n=2").send().await.ok();
    assert_eq!(eventually("an answer", answered).await.status(), 200);
    server.await_log("cannot accept a connection").await;
}
