//! A response that is ready before its request has arrived still reaches the caller.

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use bytes::Bytes;
use http_body_util::StreamBody;
use hyper::body::Frame;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpSocket, TcpStream},
    time::sleep,
};

use crate::{
    http2,
    server::{Server, eventually, header, problem},
};

const BODY_BYTES: usize = 1_000_000;

/// Sends `head` and then a body, reading nothing meanwhile, as most clients do. The pause and the small
/// buffer stand in for a real network, on which the response overtakes the body.
async fn send_slowly(server: &Server, head: &str) -> BufReader<TcpStream> {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_send_buffer_size(64 * 1024).unwrap();
    let mut stream = socket.connect(server.address.parse().unwrap()).await.unwrap();
    let head = format!("{head}\r\nHost: test\r\nContent-Length: {BODY_BYTES}\r\n\r\n");
    stream.write_all(head.as_bytes()).await.expect("the connection broke in the headers");
    sleep(Duration::from_millis(100)).await;
    stream.write_all(&vec![b' '; BODY_BYTES]).await.expect("the connection broke in the body");
    BufReader::new(stream)
}

async fn status(stream: &mut BufReader<TcpStream>) -> u16 {
    let mut line = String::new();
    stream.read_line(&mut line).await.unwrap();
    line.split(' ').nth(1).unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_body_that_nothing_reads_costs_neither_the_response_nor_the_connection() {
    let server = Server::start(&["--cors-origin=*", "--client-timeout=1h"]);
    let long_url = format!("POST /dialer?{} HTTP/1.1", "&".repeat(20_000));
    let requests = [
        ("POST /bacth HTTP/1.1", 404),
        ("PUT /dialer HTTP/1.1", 405),
        ("GET /healthz HTTP/1.1", 200),
        ("OPTIONS /batch HTTP/1.1\r\nOrigin: https://a.example", 200),
        ("POST /dialer HTTP/1.1\r\nContent-Encoding: gzip", 415),
        (&long_url, 414),
    ];
    for (head, expected) in requests {
        let mut stream = send_slowly(&server, head).await;
        assert_eq!(status(&mut stream).await, expected);
        stream
            .write_all(b"GET /dialer?n=2 HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n")
            .await
            .unwrap();
        let mut rest = String::new();
        stream.read_to_string(&mut rest).await.unwrap();
        assert!(rest.contains(r#""count":20"#), "no answer followed the {expected}");
    }
}

#[tokio::test]
async fn a_response_that_ends_the_connection_arrives_too() {
    let server = Server::start(&["--client-timeout=1h"]);
    let requests = [
        ("POST /bacth HTTP/1.1\r\nConnection: close".to_owned(), 404),
        ("POST /bacth HTTP/1.1\r\nExpect: 100-continue".to_owned(), 404),
        ("POST /dialer HTTP/1.1\r\nNo colon".to_owned(), 400),
        (format!("POST /dialer HTTP/1.1{}", "\r\nX-Many: 1".repeat(200)), 431),
        (format!("POST /dialer?{} HTTP/1.1", "&".repeat(66_000)), 414),
        (format!("POST /dialer?{} HTTP/1.1", "&".repeat(300_000)), 431),
    ];
    for (head, expected) in requests {
        assert_eq!(status(&mut send_slowly(&server, &head).await).await, expected);
    }
}

#[tokio::test]
async fn over_http2_a_body_sent_with_expect_is_read_to_its_end_so_that_the_stream_is_not_reset() {
    const CHUNKS: usize = 300;
    let server = Server::start(&["--client-timeout=1h", "--deadline=1h"]);
    for (path, expected) in [("/dialer", (413, "too_large".into())), ("/bacth", (404, "not_found".into()))] {
        let sent = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&sent);
        let chunks = (0..CHUNKS).map(move |_| {
            counter.fetch_add(1, SeqCst);
            Ok::<_, Infallible>(Frame::data(Bytes::from_static(&[b' '; 10_000])))
        });
        let body = reqwest::Body::wrap(StreamBody::new(futures_util::stream::iter(chunks)));
        let client = http2::connection();
        let request = client.post(server.url(path)).header("expect", "100-continue").body(body);
        let response = request.send().await.unwrap();
        eventually("the whole body", async || (sent.load(SeqCst) == CHUNKS).then_some(())).await;
        assert_eq!(problem(response).await, expected);
    }
}

#[tokio::test]
async fn a_preflight_allows_any_header_without_echoing_it() {
    let server = Server::start(&["--cors-origin=*"]);
    let preflight = server.request("OPTIONS", "/batch").header("origin", "https://a.example");
    let response = preflight.header("access-control-request-headers", "x".repeat(5000)).send().await.unwrap();
    assert_eq!(header(&response, "access-control-allow-headers"), "*,authorization");
}
