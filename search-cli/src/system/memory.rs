//! How much memory searches may hold, and on how many threads, before the system would end them.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::cgroup;

/// What is assumed of a system that does not say.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The address space that a thread takes before it holds anything: its stack, and the arena that
/// glibc reserves for each thread that allocates.
const BYTES_PER_THREAD: u64 = (2 + 64) << 20;

/// As many of the `wanted` threads as fit in half of the address space, and at least one. The other half
/// also covers the thread that waits for Ctrl-C, and an arena that is mapped at twice its size to align it.
pub fn threads_that_fit(wanted: NonZeroUsize) -> NonZeroUsize {
    // Measured once, so that the count that the limits allow for is the count that is started.
    static LEFT: LazyLock<Option<u64>> = LazyLock::new(address_space);
    let Some(left) = *LEFT else { return wanted };
    wanted
        .min(NonZeroUsize::new((left / 2 / BYTES_PER_THREAD) as usize).unwrap_or(NonZeroUsize::MIN))
}

/// The limit for each of `searches` that run at once, in a process of `threads` threads at work.
pub fn limit(asked: Option<usize>, searches: usize, threads: NonZeroUsize) -> usize {
    // In place of the main thread, which is there, this counts the one that waits for Ctrl-C.
    let for_threads = (threads.get() as u64).saturating_mul(BYTES_PER_THREAD);
    // A thread goes without an arena if none fits.
    let left = address_space().map(|left| left.saturating_sub(for_threads).max(left / 4));
    // A search counts the bytes that it uses, but a vector that has just doubled has reserved as
    // many again, and while it moves the old copy is there too.
    let usable = left.map_or(u64::MAX, |bytes| bytes / 3);
    let each = |bytes: u64| (bytes / searches as u64).try_into().unwrap_or(usize::MAX / 4);
    asked.unwrap_or_else(|| each(available() / 2)).min(each(usable))
}

fn available() -> u64 {
    let memory = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory));
    let free = if system.total_memory() == 0 { ASSUMED_BYTES } else { system.available_memory() };
    free.min(cgroup::available(Path::new("/")).unwrap_or(u64::MAX))
}

/// What is left of the address space that `ulimit -v` allows, if it sets a limit.
#[cfg(unix)]
fn address_space() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    let (mut system, process) = (System::new(), sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, memory);
    Some(limit.saturating_sub(system.process(process).map_or(0, |us| us.virtual_memory())))
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
