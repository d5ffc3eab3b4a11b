//! Holding the making of tables to its limits.

use std::time::Instant;

use search_core::{Cancel, Limits, Reason};

pub(super) struct Watch<'a> {
    limits: &'a Limits,
    started: Instant,
    held: usize,
}

impl<'a> Watch<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, started: Instant::now(), held: 0 }
    }

    pub fn check(&self) -> Result<(), Reason> {
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Reason::Interrupted)
        } else if self.limits.time.is_some_and(|most| self.started.elapsed() >= most) {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    /// As [`check`](Self::check), at few of the steps of a loop.
    pub fn check_seldom(&self, step: usize) -> Result<(), Reason> {
        if step.is_multiple_of(256) { self.check() } else { Ok(()) }
    }

    /// Whether there is room for so many more bytes.
    pub fn afford(&self, bytes: f64) -> Result<(), Reason> {
        let most = self.limits.memory.unwrap_or(isize::MAX as usize);
        if self.held as f64 + bytes <= most as f64 { Ok(()) } else { Err(Reason::Memory) }
    }

    /// An empty list with room for `length` items.
    pub fn reserve<T>(&mut self, length: usize) -> Result<Vec<T>, Reason> {
        self.afford(length as f64 * size_of::<T>() as f64)?;
        let mut list = Vec::new();
        list.try_reserve_exact(length).map_err(|_| Reason::Memory)?;
        self.held += length * size_of::<T>();
        Ok(list)
    }

    /// A list of `length` copies of `item`.
    pub fn allocate<T: Clone>(&mut self, length: usize, item: T) -> Result<Vec<T>, Reason> {
        let mut list = self.reserve(length)?;
        // Touching fresh memory is slow enough to overrun a time limit.
        while list.len() < length {
            self.check()?;
            list.resize(length.min(list.len() + (1 << 22)), item.clone());
        }
        Ok(list)
    }

    pub fn release<T>(&mut self, list: Vec<T>) {
        self.held -= list.capacity() * size_of::<T>();
    }
}
