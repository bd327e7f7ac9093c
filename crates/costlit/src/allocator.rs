//! Advice to glibc's allocator. Page faults are dear, and under virtualization dearer still.
//! `docs/performance.md` gives what it saves.

/// Makes the allocator keep what is freed, for work that frees large buffers and
/// then allocates others. Memory that went back to the kernel would be faulted in anew.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take plain numbers.
    unsafe {
        const KEPT_BYTES: libc::c_int = 32 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, KEPT_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    }
}
