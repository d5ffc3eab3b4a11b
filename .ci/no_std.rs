//! A library that searches without `std`, as firmware would.

#![no_std]

use core::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn free(memory: *mut u8);
    safe fn abort() -> !;
}

struct Heap;

// SAFETY: C's allocator gives memory of the size and alignment asked for, or null.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { aligned_alloc(layout.align(), layout.pad_to_align().size()) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        unsafe { free(memory) }
    }
}

#[global_allocator]
static HEAP: Heap = Heap;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

/// The fewest steps from 1 to `goal`, by adding one and doubling.
#[unsafe(no_mangle)]
pub extern "C" fn fewest_steps(goal: u32) -> f32 {
    let steps = |&n: &u32| [(n + 1, 1.0), (2 * n, 1.0)];
    let outcome = search_core::astar(1, steps, |_| 0.0, |&n| n == goal);
    outcome.ok().and_then(|outcome| outcome.cost()).unwrap_or(f32::NAN)
}
