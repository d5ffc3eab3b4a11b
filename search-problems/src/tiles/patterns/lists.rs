//! Large lists, made within a budget.

use search_core::{Budget, Reason};

/// An empty list with room for `length` items.
pub(super) fn reserve<T>(budget: &mut Budget, length: usize) -> Result<Vec<T>, Reason> {
    budget.hold(length.saturating_mul(size_of::<T>()))?;
    let mut list = Vec::new();
    list.try_reserve_exact(length).map_err(|_| Reason::Memory)?;
    crate::huge_pages::advise(&mut list);
    Ok(list)
}

/// A list of `length` copies of `item`.
pub(super) fn filled<T: Clone>(
    budget: &mut Budget,
    length: usize,
    item: T,
) -> Result<Vec<T>, Reason> {
    let mut list = reserve(budget, length)?;
    // Touching fresh memory is slow enough to overrun a time limit.
    while list.len() < length {
        budget.check()?;
        list.resize(length.min(list.len() + (1 << 22)), item.clone());
    }
    Ok(list)
}
