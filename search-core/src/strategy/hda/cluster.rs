//! The processes of one search, and how they meet.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::string::String;
use std::time::{Duration, Instant};
use std::{format, thread, vec::Vec};

use super::link::{Link, Links};
use super::{codec, failure};
use crate::run::{Budget, Reason};
use crate::solutions::Halt;

/// The processes that share an [`HdaStar`](super::HdaStar) search, and which of them this is.
///
/// A process listens on its own entry alone, and only until all have met. **The traffic is neither encrypted nor
/// authenticated**, so use a network that you trust.
///
/// Processes that differ in the version of this crate, the hosts, the threads, the timeout, the limit on
/// expansions, the wish for a partial path, the [`key`](Self::new) or the states near the starts get an
/// [error](crate::Error::Workers) before the search. One that dies, falls silent or
/// never comes stops the others, with [`Reason::WorkerLost`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Cluster {
    hosts: Vec<String>,
    rank: usize,
    key: u64,
    timeout: Duration,
}

/// What two processes first tell each other: [`MAGIC`], the rank, and a hash for each of the [`TERMS`].
type Hello = [u64; 2 + TERMS.len()];

const MAGIC: u64 = u64::from_le_bytes(*b"HDA* \r\n\0");
const TERMS: [&str; 4] = ["version", "list of hosts", "number of threads", "problem or options"];

/// The time between two tries to meet.
const PAUSE: Duration = Duration::from_millis(10);

impl Cluster {
    /// Each of `hosts` is `HOST:PORT`, and this process is the one at position `rank`, from 0.
    ///
    /// The `key` must tell this problem from every other that a process might be given by mistake, as the
    /// bytes of its input and its options do.
    pub fn new(
        hosts: impl IntoIterator<Item: Into<String>>,
        rank: usize,
        key: impl AsRef<[u8]>,
    ) -> Self {
        let hosts = hosts.into_iter().map(Into::into).collect();
        Self { hosts, rank, key: codec::hash(key.as_ref()), timeout: Duration::from_secs(60) }
    }

    /// How long to wait for a process that has not come, or has fallen silent. By default it is a minute.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: timeout.clamp(Duration::from_millis(1), Duration::from_secs(1 << 24)),
            ..self
        }
    }

    pub(super) fn size(&self) -> usize {
        self.hosts.len()
    }

    /// Each process calls those of lower rank, and is called by the others. A process that finds a difference
    /// still greets the rest before it fails, so that they find it too.
    pub(super) fn connect(
        &self,
        threads: usize,
        digest: u64,
        budget: &Budget,
    ) -> Result<Links, Halt> {
        let Self { ref hosts, rank, key, timeout } = *self;
        let own = hosts.get(rank).ok_or_else(|| {
            failure(format!(
                "there is no rank {rank} among {} hosts; ranks count from 0",
                hosts.len()
            ))
        })?;
        let resolve = |(at, host): (usize, &String)| match host.to_socket_addrs() {
            Ok(_) if hosts[..at].contains(host) => {
                Err(failure(format!("the host {host} is listed twice")))
            }
            Ok(addresses) => Ok(Vec::from_iter(addresses)),
            Err(error) => Err(failure(format!(
                "the host {host:?} is no HOST:PORT that can be found: {error}"
            ))),
        };
        let addresses = hosts.iter().enumerate().map(resolve).collect::<Result<Vec<_>, _>>()?;
        let listener = TcpListener::bind(&*addresses[rank])
            .and_then(|it| it.set_nonblocking(true).map(|()| it));
        let listener =
            listener.map_err(|error| failure(format!("cannot listen on {own}: {error}")))?;
        // With a longer timeout than the others', a process would send its heartbeats too seldom for them.
        let options = format!("{key} {digest} {timeout:?}");
        let [version, list, options] = [env!("CARGO_PKG_VERSION"), &hosts.join(","), &options]
            .map(|it| codec::hash(it.as_bytes()));
        let hello: Hello = [MAGIC, rank as u64, version, list, threads as u64, options];

        let (started, mut difference) = (Instant::now(), None);
        let mut links = Vec::from_iter(hosts.iter().map(|_| None));
        // Calls that were made or taken, each with the rank called and as much of the answer as has come.
        let mut calls: Vec<(TcpStream, Option<usize>, Vec<u8>)> = Vec::new();
        while let Some(missing) =
            (0..hosts.len()).find(|&other| other != rank && links[other].is_none())
        {
            // A process with another list may never call.
            if started.elapsed() > timeout {
                return Err(difference.unwrap_or(Reason::WorkerLost(missing as u16).into()));
            }
            budget.check()?;
            let is_due = |&other: &usize| {
                links[other].is_none() && calls.iter().all(|it| it.1 != Some(other))
            };
            let call = |other: usize| {
                let connect =
                    |address| TcpStream::connect_timeout(address, Duration::from_secs(1)).ok();
                Some((addresses[other].iter().find_map(connect)?, Some(other)))
            };
            let taken = listener.incoming().map_while(Result::ok).map(|socket| (socket, None));
            for (mut socket, other) in
                Vec::from_iter((0..rank).filter(is_due).filter_map(call).chain(taken))
            {
                let greeted = socket
                    .set_nonblocking(true)
                    .and(socket.write_all(&hello.map(u64::to_le_bytes).concat()));
                calls.extend(greeted.is_ok().then_some((socket, other, Vec::new())));
            }
            for (socket, called, mut answer) in std::mem::take(&mut calls) {
                let Some(theirs) = read_hello(&socket, called, &mut answer)? else {
                    calls.push((socket, called, answer));
                    continue;
                };
                let other = theirs[1] as usize;
                if let Some(term) =
                    (0..TERMS.len()).find(|term| theirs[2 + term] != hello[2 + term])
                {
                    let message = format!(
                        "the workers differ: rank {other} has another {} than rank {rank}",
                        TERMS[term]
                    );
                    difference.get_or_insert(failure(message));
                }
                let is_expected = called.map_or(other > rank, |called| called == other);
                match links.get_mut(other).filter(|link| is_expected && link.is_none()) {
                    Some(link) => *link = Some(socket),
                    None => {
                        return Err(difference
                            .unwrap_or(failure(format!("two processes have the rank {other}"))));
                    }
                }
            }
            thread::sleep(if calls.is_empty() { PAUSE } else { PAUSE / 10 });
        }
        difference.map_or(Ok(()), Err)?;
        let mut others = Vec::new();
        for (other, socket) in links.into_iter().enumerate() {
            let Some(socket) = socket else { continue };
            let set = socket.set_nonblocking(false).and(socket.set_nodelay(true));
            let set = set
                .and(socket.set_read_timeout(Some(timeout)))
                .and(socket.set_write_timeout(Some(timeout)));
            set.or(Err(Reason::WorkerLost(other as u16)))?;
            others.push(Link::new(other, &hosts[other], socket));
        }
        Ok(Links { rank, others, timeout })
    }
}

/// Adds what has come to the `answer`, and gives it once it is whole.
fn read_hello(
    socket: &TcpStream,
    called: Option<usize>,
    answer: &mut Vec<u8>,
) -> Result<Option<Hello>, Halt> {
    let (peer, missing) = (socket.peer_addr(), (size_of::<Hello>() - answer.len()) as u64);
    let is_open = socket
        .take(missing)
        .read_to_end(answer)
        .is_err_and(|it| it.kind() == io::ErrorKind::WouldBlock);
    let words = answer.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    let hello = Hello::try_from(Vec::from_iter(words)).ok();
    if answer.iter().zip(MAGIC.to_le_bytes()).all(|(&a, b)| a == b) && (is_open || hello.is_some())
    {
        return Ok(hello);
    } else if let Some(rank) = called.filter(|_| answer.is_empty()) {
        return Err(Reason::WorkerLost(rank as u16).into());
    }
    let peer = peer.map_or("an unknown address".into(), |address| format!("{address}"));
    Err(failure(format!("a stray connection: what is at {peer} is no worker of a search")))
}
