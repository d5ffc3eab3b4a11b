//! The memory of queries, kept by a map that threads share.

use std::sync::Mutex;

/// A map that changes cannot stay borrowed by a router, so it keeps the memory of its queries itself.
#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Default> Pool<T> {
    /// Lends `work` an item that no other thread is using.
    #[inline]
    pub fn lend<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut item = self.0.lock().ok().and_then(|mut items| items.pop()).unwrap_or_default();
        let result = work(&mut item);
        if let Ok(mut items) = self.0.lock() {
            items.push(item);
        }
        result
    }
}
