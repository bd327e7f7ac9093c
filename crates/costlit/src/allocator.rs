//! Advice to glibc's allocator. Page faults are dear, and under virtualization dearer still.
//! `docs/performance.md` gives what each piece saves.

/// Makes the allocator keep what is freed, for work that allocates and frees the same large
/// buffers again and again. Memory that went back to the kernel would be faulted in anew.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take plain numbers.
    unsafe {
        const KEPT_BYTES: libc::c_int = 32 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, KEPT_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    }
}

/// Asks for huge pages for about the next `bytes` that this thread allocates. Faults on small
/// pages are much of the time that a large module takes to read.
pub(crate) fn expect_allocations(bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const LARGEST_HEAP_BLOCK: usize = 31 << 20;
    if bytes < 2 * HUGE_PAGE || !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return;
    }
    keep_freed_memory();
    let mut room = Vec::<u8>::with_capacity(bytes.min(LARGEST_HEAP_BLOCK));
    let skipped = room.as_ptr().align_offset(HUGE_PAGE);
    #[cfg(target_os = "linux")]
    // SAFETY: the range lies within `room`, and the advice changes none of its contents.
    unsafe {
        let start = room.as_ptr().add(skipped).cast_mut().cast();
        libc::madvise(start, room.capacity() - skipped, libc::MADV_HUGEPAGE);
    }
    // What lies before the first huge page stays taken, so that it is never touched.
    room.shrink_to(skipped);
    room.leak();
}
