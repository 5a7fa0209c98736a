//! Each contract's tests, run against every implementation of it.

#[cfg(target_os = "linux")]
mod windows;
