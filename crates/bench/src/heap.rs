//! The process heap, through glibc.
//!
//! Asking `malloc` rather than wrapping Rust's allocator counts C and Rust allocations alike, includes
//! their padding, and adds nothing to the timed rows. Memory mapped without `malloc` is not seen.

/// Bytes allocated and not yet freed, touched or not. `None` without glibc.
pub fn live_bytes() -> Option<usize> {
    cfg_select! {
        all(target_os = "linux", target_env = "gnu") => {
            // SAFETY: takes no arguments, and reads the allocator's state under its own locks.
            let info = unsafe { libc::mallinfo2() };
            Some(info.uordblks + info.hblkhd)
        }
        _ => { None }
    }
}

/// Stops `malloc` from handing memory back to the kernel.
///
/// By default its thresholds adapt to past frees, so whether a sample pays for page faults would depend
/// on which contestants and rows ran before it.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: both are documented settings, and are changed before any other thread exists.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
    }
}
