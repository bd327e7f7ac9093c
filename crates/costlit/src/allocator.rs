//! How costlit uses the system's allocator. `docs/performance.md` gives what it saves.

use std::alloc::{GlobalAlloc, Layout, System};

#[global_allocator]
static ALLOCATOR: MovesSmallBlocks = MovesSmallBlocks;

/// The system's allocator, but a small block grows by moving. glibc hands a thread the small blocks
/// that it has freed, even another thread's, and its `realloc` then stays in that thread's arena and
/// fights for its lock.
struct MovesSmallBlocks;

/// The largest that glibc keeps for a thread.
const SMALL_BYTES: usize = 1032;

// SAFETY: every block is the system's, and the callers' promises are passed on unchanged.
unsafe impl GlobalAlloc for MovesSmallBlocks {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if layout.size() > SMALL_BYTES {
                return System.realloc(block, layout, size);
            }
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                System.dealloc(block, layout);
            }
            moved
        }
    }
}

/// Makes the allocator keep what is freed, for work that frees large buffers and
/// then allocates others. Memory that went back to the kernel would be faulted in anew.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take plain numbers.
    unsafe {
        const KEPT_BYTES: libc::c_int = 32 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, KEPT_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
        // A thread's arena would otherwise grow by one system call for each page.
        libc::mallopt(libc::M_TOP_PAD, KEPT_BYTES / 4);
    }
}
