//! A health probe, for images that have no curl.

use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, TcpStream, ToSocketAddrs},
    time::Duration,
};

use crate::config::Address;

const TIMEOUT: Duration = Duration::from_secs(2);

/// Succeeds if the server that listens at `address` answers `/healthz` with 200.
pub fn check(address: &Address) -> io::Result<()> {
    probe(address).map_err(|error| {
        io::Error::new(error.kind(), format!("{}:{} is not healthy: {error}", address.host, address.port))
    })
}

fn probe(address: &Address) -> io::Result<()> {
    let mut server = address.pair().to_socket_addrs()?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    if server.ip().is_unspecified() {
        // A server on `::` takes IPv4 too, and a container may have no IPv6 loopback.
        server.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let mut stream = TcpStream::connect_timeout(&server, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    match &status {
        b"HTTP/1.1 200" => Ok(()),
        other => Err(io::Error::other(format!("it answered {}", other.escape_ascii()))),
    }
}
