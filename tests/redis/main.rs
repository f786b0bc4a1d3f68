//! Replicas with a real Redis between them: `cargo test --test redis`, with `redis-server` installed.

mod redis_server;
#[path = "../api/server.rs"]
mod server;

use redis::TypedCommands;
use redis_server::{PASSWORD, Redis, free_port, url};
use server::{Server, eventually, header};

/// A replica with no cache of its own, so that a hit can only come from Redis.
fn replica(port: u16) -> Server {
    Server::start(&["--cache-mb=0", "--redis-url", &url(PASSWORD, port)])
}

fn operations(result: &str) -> String {
    format!(r#"redis_operations_total{{result="{result}"}}"#)
}

/// Asks a heavy question, checks the answer against a quick method's, and returns `X-Cache`.
async fn ask(server: &Server, index: u32) -> String {
    let path = format!("/dialer?n={}", 500_000 + index);
    let response = server.get(&format!("{path}&method=bottom_up")).await;
    let source = header(&response, "x-cache").to_owned();
    let answer: serde_json::Value = response.error_for_status().unwrap().json().await.unwrap();
    assert_eq!(answer["count"], server.json(&path).await["count"]);
    source
}

/// On a busy machine a read may time out, which is a miss.
async fn await_hit(server: &Server, index: u32) {
    eventually("a hit", async || (ask(server, index).await == "hit").then_some(())).await;
}

#[tokio::test]
async fn replicas_share_costly_answers_alone_under_keys_that_expire() {
    let redis = Redis::start(free_port()).await;
    let (first, second) = (replica(redis.port), replica(redis.port));
    await_hit(&first, 0).await;
    second.await_metric("redis_up", 1).await;
    let source = ask(&second, 0).await;
    assert!(source == "hit" || second.metric(&operations("timeout")).await > 0);

    let fresh =
        second.request("GET", "/dialer?n=500000&method=bottom_up").header("cache-control", "no-cache");
    assert_eq!(header(&fresh.send().await.unwrap(), "x-cache"), "miss");

    let (mut connection, info) = (redis.connect().unwrap(), first.json("/info").await);
    let build = [&info["version"], &info["simd"]].map(|part| part.as_str().unwrap()).join(":");
    let key = format!("knightwalk:{build}:/dialer?n=500000&method=bottom_up");
    assert_eq!(connection.keys("*").unwrap(), [key.as_str()]);
    assert!((1..=86_400).contains(&connection.ttl(key).unwrap().raw()));
}

#[tokio::test]
async fn garbage_is_never_served_and_is_replaced() {
    let redis = Redis::start(free_port()).await;
    let (server, mut connection) = (replica(redis.port), redis.connect().unwrap());
    for index in [0, 1] {
        await_hit(&server, index).await;
    }
    let mut keys = connection.keys("*").unwrap();
    keys.sort();
    let (key, other) = (keys[0].as_str(), keys[1].as_str());
    let spoilers: [&[&[&str]]; 4] = [
        &[&["SET", key, "{}"]],
        &[&["SETRANGE", key, "9", "77"]],
        &[&["COPY", other, key, "REPLACE"]],
        &[&["DEL", key], &["LPUSH", key, "list"]],
    ];
    for commands in spoilers {
        for words in commands {
            redis::cmd(words[0]).arg(&words[1..]).exec(&mut connection).unwrap();
        }
        await_hit(&server, 0).await;
    }
    assert!(server.metric(&operations("corrupt")).await > 0);
}

#[tokio::test]
async fn it_works_without_redis_and_finds_it_again_after_each_start() {
    let port = free_port();
    let server = replica(port);
    for _ in 0..2 {
        assert_eq!(ask(&server, 0).await, "miss");
        let redis = Redis::start(port).await;
        await_hit(&server, 0).await;
        drop(redis);
    }
    server.await_metric("redis_up", 0).await;
}

#[tokio::test]
async fn a_frozen_redis_is_given_up_until_it_answers_again() {
    let redis = Redis::start(free_port()).await;
    let server = replica(redis.port);
    await_hit(&server, 0).await;
    server::signal(&redis.child, "STOP");
    assert_eq!(ask(&server, 0).await, "miss");
    server.await_metric("redis_up", 0).await;

    let waits = server.metric(&operations("timeout")).await;
    assert_eq!(ask(&server, 0).await, "miss");
    assert_eq!(server.metric(&operations("timeout")).await, waits, "nothing waits for a Redis that is down");
    server::signal(&redis.child, "CONT");
    await_hit(&server, 0).await;
}

#[tokio::test]
async fn the_password_is_never_shown() {
    let redis = Redis::start(free_port()).await;
    for (password, outcome) in [(PASSWORD, "connected to Redis"), ("hunter3", "working without Redis")] {
        let variables =
            [("KNIGHTWALK_REDIS_URL", url(password, redis.port)), ("RUST_LOG", "trace".to_owned())];
        let server = Server::spawn(server::command(server::BINARY).arg("--port=0").envs(variables.clone()));
        server.await_log(outcome).await;
        ask(&server, 0).await;
        let help = server::command(server::BINARY).arg("--help").envs(variables).output().unwrap();
        let mut shown = server.log().concat() + &String::from_utf8(help.stdout).unwrap();
        for path in ["/info", "/metrics"] {
            shown += &server.get(path).await.text().await.unwrap();
        }
        assert!(!shown.contains("hunter"));
    }
}

fn run(redis: &Redis, line: &str) {
    let words: Vec<_> = line.split(' ').collect();
    redis::cmd(words[0]).arg(&words[1..]).exec(&mut redis.connect().unwrap()).unwrap();
}

#[tokio::test]
async fn a_redis_that_refuses_writes_is_reported_and_still_read_until_it_is_mended() {
    let redis = Redis::start(free_port()).await;
    let server = replica(redis.port);
    await_hit(&server, 0).await;
    // This primary never answers, so the demoted server keeps its entries.
    let primary = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let demote = format!("REPLICAOF 127.0.0.1 {}", primary.local_addr().unwrap().port());
    let faults = [
        (&*demote, "READONLY", "REPLICAOF NO ONE"),
        ("CONFIG SET maxmemory 1", "OOM", "CONFIG SET maxmemory 0"),
        ("CONFIG SET min-replicas-to-write 1", "NOREPLICAS", "CONFIG SET min-replicas-to-write 0"),
        ("ACL SETUSER default -set", "NOPERM", "ACL SETUSER default +set"),
    ];
    for (index, (fault, code, remedy)) in (1..).zip(faults) {
        run(&redis, fault);
        server.await_metric("redis_up", 0).await;
        assert!(server.await_log(code).await.contains("refuses writes"));
        await_hit(&server, 0).await;
        await_hit(&replica(redis.port), 0).await;
        run(&redis, remedy);
        server.await_metric("redis_up", 1).await;
        await_hit(&server, index).await;
    }
}

#[tokio::test]
async fn the_acl_in_the_docs_is_enough_for_any_database() {
    let redis = Redis::start(free_port()).await;
    let page = std::fs::read_to_string("docs/operations.md").unwrap();
    run(&redis, page.lines().find(|line| line.starts_with("ACL SETUSER")).unwrap());
    for database in [0, 2] {
        let url = format!("redis://knightwalk:PASSWORD@127.0.0.1:{}/{database}", redis.port);
        await_hit(&Server::start(&["--cache-mb=0", "--redis-url", &url]), 0).await;
    }
}

#[tokio::test]
async fn the_log_says_what_is_wrong_with_the_credentials() {
    let redis = Redis::start(free_port()).await;
    run(&redis, "ACL SETUSER limited on >secret ~* +ping +set");
    let urls = [
        ("redis://HOST", "needs a password"),
        ("redis://HOST/3", "needs a password"),
        ("redis://:wrong@HOST", "rejects the user"),
        ("redis://limited:secret@HOST", "may not run GETRANGE"),
        ("redis://limited:secret@HOST/2", "may not run SELECT"),
    ];
    for (url, cause) in urls {
        let url = url.replace("HOST", &format!("127.0.0.1:{}", redis.port));
        let server = Server::start(&["--cache-mb=0", "--redis-url", &url]);
        let logged = async || {
            assert_eq!(ask(&server, 0).await, "miss");
            server.log().concat().contains(cause).then_some(())
        };
        eventually(cause, logged).await;
    }
}
