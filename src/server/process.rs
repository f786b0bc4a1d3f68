//! Settings of the process that a server needs otherwise than the system makes them.

/// Raises the soft limit on open files to the hard one. It is often 1,024, and each connection takes a file.
pub fn raise_open_file_limit() {
    // Under a limit that cannot be raised, the server closes idle connections to make room.
    rlimit::increase_nofile_limit(u64::MAX).ok();
}

/// Has the allocator give large blocks back to the system as soon as they are freed.
///
/// glibc does that for blocks above its mmap threshold. By default it raises the threshold as the
/// program runs, up to 32 MiB, and each thread keeps the smaller blocks that it frees. Under the load
/// benchmark's flood, the process would then hold some 300 MB more than its solves use.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no safe interface for its settings")]
pub fn return_large_blocks() {
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 256 << 10), (libc::M_TRIM_THRESHOLD, 2 << 20)] {
        // SAFETY: `mallopt` takes two integers, and is called before any other thread is started.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}
