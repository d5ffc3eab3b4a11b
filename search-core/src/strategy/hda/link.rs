//! The connections between processes, as timely dataflow is given them.
//!
//! Timely panics if a connection fails or brings nonsense. So what it writes goes in frames with a checksum,
//! and it reads only whole messages from sound frames. After any fault it reads the end of the stream, and the
//! workers learn the cause from [`Links::fault`].

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::string::String;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{format, vec::Vec};

use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

use super::{codec, failure};
use crate::run::Reason;
use crate::solutions::Halt;

/// The most bytes in a frame. A longer write is cut, so no length that arrives can size a large allocation.
const LONGEST_FRAME: usize = 1 << 16;
/// A frame begins with its length, and a checksum of its bytes.
const HEAD: usize = 4 + 8;

/// The connection to one other process.
pub(super) struct Link {
    pub rank: usize,
    pub host: String,
    pub socket: TcpStream,
    last_heard: Mutex<Instant>,
    /// When and how it failed.
    fault: OnceLock<(Instant, io::ErrorKind)>,
}

impl Link {
    pub fn new(rank: usize, host: &str, socket: TcpStream) -> Arc<Self> {
        let last_heard = Instant::now().into();
        Arc::new(Self { rank, host: host.into(), socket, last_heard, fault: OnceLock::new() })
    }

    fn fail(&self, error: &io::Error) {
        _ = self.fault.set((Instant::now(), error.kind()));
    }

    fn last_heard(&self) -> std::sync::MutexGuard<'_, Instant> {
        self.last_heard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Those of the process of one `rank`.
pub(super) struct Links {
    pub rank: usize,
    /// In the order of their ranks.
    pub others: Vec<Arc<Link>>,
    /// A connection fails after so long a silence.
    pub timeout: Duration,
}

impl Links {
    /// One for each rank but this.
    pub fn streams(&self) -> Vec<Option<Framed>> {
        let mut streams = Vec::from_iter(self.others.iter().map(|link| Some(Framed::new(link))));
        streams.insert(self.rank, None);
        streams
    }

    /// How often a process that waits lets the others know of it.
    pub fn heartbeat(&self) -> Duration {
        self.timeout / 8
    }

    /// Why the search cannot go on, if a connection has failed.
    ///
    /// The others leave when they notice a loss, and are not its cause. That is a process that has long been
    /// silent, or else the first whose connection failed.
    pub fn fault(&self) -> Option<Halt> {
        let faults = self.others.iter().filter_map(|link| Some((link.fault.get()?, link)));
        let (&(_, kind), first) = faults.min_by_key(|&((time, _), _)| time)?;
        if kind == io::ErrorKind::InvalidData {
            let Link { rank, host, .. } = &**first;
            return Some(failure(format!("a malformed message came from rank {rank}, at {host}")));
        }
        let quietest = self.others.iter().min_by_key(|link| *link.last_heard());
        let lost =
            quietest.filter(|link| link.last_heard().elapsed() > self.timeout / 2).unwrap_or(first);
        Some(Reason::WorkerLost(lost.rank as u16).into())
    }

    /// Closes every connection at once, so that no thread waits on one.
    pub fn cut(&self) {
        self.others.iter().for_each(|link| _ = link.socket.shutdown(Shutdown::Both));
    }
}

/// One direction of a link, as a stream that never fails.
pub(super) struct Framed {
    link: Arc<Link>,
    reader: Option<BufReader<TcpStream>>,
    /// The bytes of a message that is not whole yet, or of the frame being written.
    partial: Vec<u8>,
    /// Those that timely may read.
    whole: VecDeque<u8>,
    is_over: bool,
}

impl Framed {
    fn new(link: &Arc<Link>) -> Self {
        Self {
            link: link.clone(),
            reader: None,
            partial: Vec::new(),
            whole: VecDeque::new(),
            is_over: false,
        }
    }

    fn read_frame(&mut self) -> io::Result<()> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            none => {
                none.insert(BufReader::with_capacity(LONGEST_FRAME, self.link.socket.try_clone()?))
            }
        };
        let (mut length, mut checksum) = ([0; 4], [0; 8]);
        reader.read_exact(&mut length)?;
        let (known, length) = (self.partial.len(), u32::from_le_bytes(length) as usize);
        if length > LONGEST_FRAME {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.partial.resize(known + length, 0);
        reader.read_exact(&mut checksum)?;
        reader.read_exact(&mut self.partial[known..])?;
        if codec::hash(&self.partial[known..]) != u64::from_le_bytes(checksum) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        *self.link.last_heard() = Instant::now();
        let mut end = 0;
        while let Some(header) =
            MessageHeader::try_read(&self.partial[end..]).filter(|_| !self.is_over)
        {
            (end, self.is_over) = (end + header.required_bytes(), header.length == 0);
        }
        self.whole.extend(&self.partial[..end]);
        self.partial.drain(..end);
        Ok(())
    }
}

impl Read for Framed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.whole.is_empty() && !self.is_over {
            if let Err(error) = self.read_frame() {
                self.link.fail(&error);
                self.is_over = true;
                // An empty message ends a stream.
                let (channel, source, target_lower, target_upper, length, seqno) =
                    Default::default();
                MessageHeader { channel, source, target_lower, target_upper, length, seqno }
                    .write_to(&mut self.whole)?;
            }
        }
        self.whole.read(buffer)
    }
}

impl Write for Framed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (bytes, frame) = (&bytes[..bytes.len().min(LONGEST_FRAME)], &mut self.partial);
        frame.clear();
        frame.reserve(HEAD + bytes.len());
        frame.extend((bytes.len() as u32).to_le_bytes());
        frame.extend(codec::hash(bytes).to_le_bytes());
        frame.extend(bytes);
        // Only the reader judges a link, since what a process sent before it left may yet end the search.
        self.is_over = self.is_over || (&self.link.socket).write_all(frame).is_err();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Framed {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(&self.link))
    }

    /// The socket blocks already, which is all that timely asks for.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        _ = self.link.socket.shutdown(how);
        Ok(())
    }
}
