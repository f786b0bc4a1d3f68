//! Opens the listening socket.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};

use crate::config::Address;

const BACKLOG: u32 = 4096;

/// Listens at `address`. The host `::` means every address: IPv4's, and IPv6's where there is IPv6.
pub fn listen(address: &Address) -> io::Result<TcpListener> {
    let listener = address.pair().to_socket_addrs().and_then(|mut found| {
        let found = found.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
        match bind(found) {
            Err(error) if found.ip() == Ipv6Addr::UNSPECIFIED && error.kind() != io::ErrorKind::AddrInUse => {
                bind((Ipv4Addr::UNSPECIFIED, found.port()).into())
            }
            listener => listener,
        }
    });
    listener.map_err(|error| {
        io::Error::new(error.kind(), format!("cannot listen on {}:{}: {error}", address.host, address.port))
    })
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    if address.is_ipv6() {
        // Whether an IPv6 socket takes IPv4 too would otherwise depend on a setting of the system.
        SockRef::from(&socket).set_only_v6(false)?;
    }
    // On Unix this allows a restart at once. On Windows it would allow taking a port in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
