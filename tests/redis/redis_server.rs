//! A real Redis or Valkey on loopback. The load benchmark includes this file too.

use std::{
    net::TcpListener,
    process::{Child, Command, Stdio},
};

use crate::server::eventually;

pub const PASSWORD: &str = "hunter2";

/// It is killed when it is dropped.
pub struct Redis {
    pub child: Child,
    pub port: u16,
}

impl Redis {
    pub async fn start(port: u16) -> Self {
        let flags =
            ["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", "", "--requirepass", PASSWORD];
        let spawn = |program| Command::new(program).args(flags).stdout(Stdio::null()).spawn();
        let child =
            spawn("redis-server").or_else(|_| spawn("valkey-server")).expect("redis-server is not installed");
        let redis = Self { child, port };
        eventually("Redis to listen", async || redis.connect().ok()).await;
        redis
    }

    pub fn connect(&self) -> redis::RedisResult<redis::Connection> {
        redis::Client::open(url(PASSWORD, self.port))?.get_connection()
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

pub fn url(password: &str, port: u16) -> String {
    format!("redis://:{password}@127.0.0.1:{port}")
}
