//! Draining and exiting.

use crate::{
    HEAVY_WAITING, ONE_WORKER,
    clients::huge,
    heavy, occupy,
    server::{Server, eventually, problem},
};

#[tokio::test]
async fn a_signal_fails_readiness_before_the_listener_closes() {
    // The listener stays open for half a second, which a busy machine can sleep through.
    let attempt = async || {
        let server = Server::start(&[]);
        server.signal("TERM");
        loop {
            let response = server.request("GET", "/readyz").send().await.ok()?;
            if response.status() != 200 {
                return Some(problem(response).await);
            }
        }
    };
    assert_eq!(eventually("readiness to fail", attempt).await, (503, "draining".into()));
}

#[tokio::test]
async fn a_signal_lets_admitted_work_finish() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(ONE_WORKER);
        let blocker = occupy(&server).await;
        let admitted = tokio::spawn(server.request("GET", &heavy(0)).send());
        server.await_metric(HEAVY_WAITING, 1).await;

        server.signal(signal);
        let closed = async || tokio::net::TcpStream::connect(&server.address).await.err();
        eventually("the listener to close", closed).await;

        drop(blocker);
        assert_eq!(admitted.await.unwrap().unwrap().status(), 200);
        assert!(server.await_exit().await.success());
        server.await_log("stopped").await;
    }
}

#[tokio::test]
async fn broken_clients_do_not_hold_up_the_exit() {
    let mut server = Server::start(&["--client-timeout=1h", "--deadline=1h"]);
    let stalled = server.begin(&huge(0)).await;
    stalled.readable().await.unwrap();
    let _others = [server.send_raw("").await, server.send_raw("GET /healthz HTTP/1.1\r\nHo").await];
    server.signal("TERM");
    assert!(server.await_exit().await.success());
}

#[tokio::test]
async fn an_unfinished_body_holds_up_the_exit_for_one_deadline_at_most() {
    let mut server = Server::start(&["--client-timeout=1h", "--deadline=1s"]);
    let _client = server.send_raw("POST /dialer HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n{").await;
    server.signal("TERM");
    assert!(server.await_exit().await.success());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_reader_that_never_finishes_is_left_behind() {
    let mut server = Server::start(&["--client-timeout=1h", "--deadline=8s"]);
    server.read_slowly(&huge(0)).await;
    server.signal("TERM");
    assert!(server.await_exit().await.success());
    assert!(server.await_log("stopped").await.contains(r#""finished":false"#));
}
