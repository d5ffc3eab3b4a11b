//! How much memory searches may hold before the system would end them.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// What is assumed of a system that does not say.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The default limit for each of `threads` searches that run at once.
pub fn default_limit(threads: usize) -> usize {
    let threads = threads as u64;
    // A search counts the bytes that it uses, but a vector that has just doubled has reserved as
    // many again, and while it moves the old copy is there too.
    let resident = available() / 2;
    let reserved = address_space(threads).map_or(u64::MAX, |bytes| bytes / 3);
    (resident.min(reserved) / threads).try_into().unwrap_or(usize::MAX / 4)
}

fn available() -> u64 {
    let memory = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory));
    if system.total_memory() == 0 {
        return ASSUMED_BYTES;
    }
    // A cgroup's own figure for free memory leaves out the file cache, which it would give up.
    let cgroup = system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    system.available_memory().min(cgroup.unwrap_or(u64::MAX))
}

/// What is left of the address space that `ulimit -v` allows, if it sets a limit.
#[cfg(unix)]
fn address_space(threads: u64) -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

    /// The arena that glibc reserves for each thread that allocates.
    const BYTES_PER_THREAD: u64 = 64 << 20;

    let limit = rlimit::Resource::AS.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY)?;
    let (mut system, process) = (System::new(), sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, memory);
    let left = limit.saturating_sub(system.process(process).map_or(0, |us| us.virtual_memory()));
    // Where arenas do not fit, threads share one.
    Some(left.saturating_sub(threads.saturating_mul(BYTES_PER_THREAD)).max(left / 4))
}

#[cfg(not(unix))]
fn address_space(_threads: u64) -> Option<u64> {
    None
}
