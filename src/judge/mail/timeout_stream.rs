//! A TCP stream with a timeout for each complete response, however slowly the server sends it.

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::account::MailAccount;
use crate::input::SizeLimit;
use crate::judge::error::MailError;

/// The timeout is extended by one second for each time that this many bytes are received.
const MIN_BYTES_PER_SECOND: usize = 16 << 10;

pub struct TimeoutStream {
    socket: TcpStream,
    timeout: Duration,
    /// When the last command was sent.
    last_write_at: Instant,
    /// The number of bytes received since `last_write_at`.
    bytes_read_since_last_write: usize,
}

impl TimeoutStream {
    pub fn connect(account: &MailAccount) -> io::Result<Self> {
        let mut connect_result = Err(io::Error::other(MailError::UnresolvedHost));
        for socket_address in (&*account.host, account.port).to_socket_addrs()? {
            connect_result = connect_result
                .or_else(|_| TcpStream::connect_timeout(&socket_address, account.timeout));
        }
        let socket = connect_result?;
        socket.set_write_timeout(Some(account.timeout))?;
        socket.set_nodelay(true)?;
        Ok(Self {
            socket,
            timeout: account.timeout,
            last_write_at: Instant::now(),
            bytes_read_since_last_write: 0,
        })
    }
}

impl Read for TimeoutStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let total_timeout = self.timeout
            + Duration::from_secs((self.bytes_read_since_last_write / MIN_BYTES_PER_SECOND) as u64);
        let remaining_time = total_timeout.saturating_sub(self.last_write_at.elapsed());
        if remaining_time.is_zero()
            || self.bytes_read_since_last_write > 2 * SizeLimit::MESSAGE.max_bytes()
        {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.socket.set_read_timeout(Some(remaining_time.min(self.timeout)))?;
        self.socket
            .read(buffer)
            .inspect(|read_byte_count| self.bytes_read_since_last_write += read_byte_count)
    }
}

impl Write for TimeoutStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.last_write_at, self.bytes_read_since_last_write) = (Instant::now(), 0);
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}
