//! A socket that closes in stages, as section 9.6 of RFC 9112 advises: the lingering close.
//!
//! hyper answers a request that it cannot parse with a bare 400, 414 or 431, and closes. If more of
//! the request then arrives, the kernel resets the connection, and the caller loses that response.
//! So this socket stops sending, and then discards what it receives until the peer closes too. The
//! connection is idle meanwhile, so the idle timeout bounds the wait.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll, ready},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

pub struct LingeringSocket {
    stream: TcpStream,
    sending: bool,
}

impl LingeringSocket {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, sending: true }
    }

    fn stream(self: Pin<&mut Self>) -> Pin<&mut TcpStream> {
        Pin::new(&mut self.get_mut().stream)
    }
}

impl AsyncWrite for LingeringSocket {
    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.sending {
            ready!(self.as_mut().stream().poll_shutdown(context))?;
            self.sending = false;
        }
        let mut bytes = [0; 8192];
        loop {
            let mut discarded = ReadBuf::new(&mut bytes);
            ready!(self.as_mut().stream().poll_read(context, &mut discarded))?;
            if discarded.filled().is_empty() {
                return Poll::Ready(Ok(()));
            }
        }
    }

    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.stream().poll_write(context, bytes)
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.stream().poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_flush(context)
    }
}

impl AsyncRead for LingeringSocket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.stream().poll_read(context, buffer)
    }
}
