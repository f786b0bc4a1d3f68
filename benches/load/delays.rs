//! The rows that time how soon the server lets go: of a solve, of Redis, and of its clients at exit.

use std::time::{Duration, Instant};

use tokio::{
    io::AsyncReadExt,
    runtime::Runtime,
    time::{sleep, timeout},
};

use crate::{
    Figure,
    largest::Budgets,
    redis_server::{self, Redis},
    server::{Server, header, signal},
    start,
};

/// A question for each kind of loop over machine words. Each grows with its last number.
const IN_WORDS: [&str; 15] = [
    "/probability?k=2&row=0&column=0&method=backward&n=",
    "/probability?k=3&row=0&column=0&method=forward&n=",
    "/probability?k=1000&row=0&column=0&method=matrix_power&n=",
    "/probability?n=2000&row=0&column=0&method=stencil&k=",
    "/probability?k=1e18&row=0&column=0&n=",
    "/probability?k=1e18&row=0&column=0&piece=3:7,king&n=",
    "/probability/curve?k=1e15&points=10001&row=0&column=0&n=",
    "/probability/map?n=500&k=1e18&piece=1:",
    "/probability/distribution?k=1e18&row=0&column=0&n=",
    "/probability/lifetime?row=0&column=0&n=",
    "/probability/arrival?row=0&column=0&target=0:1&n=",
    "/dialer?method=recursion&n=",
    "/dialer?method=memo&n=",
    "/dialer?method=bottom_up&n=",
    "/dialer/sequence?keypad=ABCDEF/GHIJKL/MNOPQR/STUVWX/YZ0123/456789&piece=queen&at_most=10:AEIO&n=",
];

/// The same, for loops over big integers.
const IN_BIG_INTEGERS: [&str; 8] = [
    "/probability?n=8&row=0&column=0&exact&k=",
    "/probability?n=100&row=0&column=0&exact&k=",
    "/probability/lifetime?row=0&column=0&exact&n=",
    "/probability/arrival?row=0&column=0&target=0:1&exact&n=",
    "/dialer?exact&n=",
    "/dialer?exact&method=bottom_up&n=",
    "/dialer/sequence?exact&n=",
    "/dialer/numbers?limit=10000&sample&n=",
];

pub fn cancelling() -> Figure {
    slowest_to_stop(&IN_WORDS, Duration::from_millis(100))
}

pub fn cancelling_big_integers() -> Figure {
    slowest_to_stop(&IN_BIG_INTEGERS, Duration::from_secs(1))
}

/// Hangs up on the largest question of each kind later and later, until its answer comes first.
fn slowest_to_stop(kinds: &[&str], target: Duration) -> Figure {
    let (server, runtime) = (start(&[]), Runtime::new().unwrap());
    let budgets = Budgets::of(&server);
    let mut stops = Vec::new();
    for prefix in kinds {
        let path = format!("{prefix}{}", budgets.largest_admitted(prefix));
        let waits = (0..).map(|round| Duration::from_millis(20 << round));
        let times = waits.map_while(|wait| runtime.block_on(time_to_stop(&server, &path, wait)));
        stops.extend(times.map(|time| (time, path.clone())));
    }
    let (time, path) = stops.iter().max().expect("no solve was cut short");
    let circumstances = format!("at worst in {} hang-ups, on {path}", stops.len());
    within(*time, target, &circumstances)
}

/// The time from hanging up after `wait` to a free worker, unless the answer comes sooner.
async fn time_to_stop(server: &Server, path: &str, wait: Duration) -> Option<Duration> {
    let mut caller = server.begin(path).await;
    timeout(wait, caller.read_u8()).await.err()?;
    drop(caller);
    let hung_up = Instant::now();
    while server.metric("solves_running").await > 0 {
        sleep(Duration::from_millis(1)).await;
    }
    Some(hung_up.elapsed())
}

/// Freezing is the worst that Redis can do: a stopped one refuses at once, and garbage is a miss.
pub fn with_redis_frozen() -> Figure {
    const ROUNDS: u32 = 5;

    Runtime::new().unwrap().block_on(async {
        let redis = Redis::start(redis_server::free_port()).await;
        let server = start(&["--redis-url", &redis_server::url(redis_server::PASSWORD, redis.port)]);
        let mut latest = Duration::ZERO;
        for round in 0..ROUNDS {
            server.await_metric("redis_up", 1).await;
            signal(&redis.child, "STOP");
            let asked = Instant::now();
            let response = server.get(&format!("/dialer?method=bottom_up&n={}", 500_000 + round)).await;
            let solve_ms: f64 = header(&response, "server-timing")["solve;dur=".len()..].parse().unwrap();
            latest = latest.max(asked.elapsed().saturating_sub(Duration::from_secs_f64(solve_ms / 1e3)));
            server.await_metric("redis_up", 0).await;
            signal(&redis.child, "CONT");
        }
        within(latest, Duration::from_millis(50), &format!("beyond the solve, at worst in {ROUNDS} freezes"))
    })
}

/// Only the last resort ends a reader that is never idle and would take minutes.
pub fn exiting() -> Figure {
    let mut server = start(&[]);
    let deadline = Budgets::of(&server).limits.deadline;
    Runtime::new().unwrap().block_on(async {
        server.read_slowly("/dialer/sequence?exact&n=9000").await;
        let signalled = Instant::now();
        server.signal("TERM");
        assert!(server.await_exit().await.success());
        within(signalled.elapsed(), deadline + Duration::from_secs(1), "after SIGTERM, with a slow reader")
    })
}

fn within(time: Duration, target: Duration, circumstances: &str) -> Figure {
    Figure {
        text: format!("{} ms (target {} ms) {circumstances}", time.as_millis(), target.as_millis()),
        met: time <= target,
    }
}
