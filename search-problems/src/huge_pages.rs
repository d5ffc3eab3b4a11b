//! Huge pages for large tables.

/// Asks Linux to back the unused capacity of `list` with huge pages. With small ones, nearly every
/// look-up in a large table walks the page tables too.
pub(crate) fn advise<T>(list: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let spare = list.spare_capacity_mut();
    let skipped = spare.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(spare).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        #[cfg(target_os = "linux")]
        #[expect(unsafe_code, reason = "saves a tenth or more of the search of a hard 24-puzzle")]
        // SAFETY: The range lies within the list's allocation, and this advice changes no contents.
        unsafe {
            let start = spare.as_mut_ptr().byte_add(skipped).cast();
            // A kernel without huge pages refuses, which only costs time.
            _ = rustix::mm::madvise(start, length, rustix::mm::Advice::LinuxHugepage);
        }
    }
}
