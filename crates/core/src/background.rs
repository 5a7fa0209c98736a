//! Threads that give way to the frame.

use std::io;

/// Files may nest 512 deep, and an unoptimised build takes kilobytes of stack for each level.
pub(crate) const STACK: usize = 16 << 20;

/// Runs `work` on a new thread that the system favours less than the main one, for loading and freeing.
///
/// Such a thread may wait long for a core, so it should not often hold a lock that a frame takes. On Linux, the
/// threads that it starts have its priority too.
pub fn spawn_in_background(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    spawn(name, Box::new(work))
}

#[inline(never)]
fn spawn(name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
    let work = move || {
        give_way();
        work();
    };
    std::thread::Builder::new().name(name.into()).stack_size(STACK).spawn(work).map(drop)
}

/// If the system refuses, the thread stays as it is.
#[allow(unsafe_code, reason = "the standard library has no thread priorities")]
fn give_way() {
    cfg_select! {
        any(target_os = "linux", target_os = "android") => {
            use std::ffi::{c_int, c_uint};

            const PRIO_PROCESS: c_int = 0;
            // SAFETY: these are the C library's signatures, and both take any numbers.
            unsafe extern "C" {
                safe fn getpriority(which: c_int, who: c_uint) -> c_int;
                safe fn setpriority(which: c_int, who: c_uint, niceness: c_int) -> c_int;
            }
            // Here a "process" is one thread: 0 is this one, and the process's id the main one. Ten steps leave a
            // tenth of a busy core. The idle class would leave none, and a load would never end.
            setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, std::process::id()) + 10);
        }
        target_vendor = "apple" => {
            use std::ffi::{c_int, c_uint};

            const QOS_CLASS_UTILITY: c_uint = 0x11;
            // SAFETY: this is the system library's signature, and it takes any numbers.
            unsafe extern "C" {
                safe fn pthread_set_qos_class_self_np(class: c_uint, relative_priority: c_int) -> c_int;
            }
            pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
        }
        windows => {
            use std::ffi::c_void;

            const THREAD_PRIORITY_BELOW_NORMAL: i32 = -1;
            #[link(name = "kernel32")]
            unsafe extern "system" {
                fn GetCurrentThread() -> *mut c_void;
                fn SetThreadPriority(thread: *mut c_void, priority: i32) -> i32;
            }
            // SAFETY: these are the system's signatures, and the current thread's handle is always valid.
            unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL) };
        }
        _ => {}
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::spawn_in_background;

    fn niceness() -> i32 {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').nth(16).unwrap().parse().unwrap()
    }

    #[test]
    fn only_the_new_thread_gives_way_and_no_further_if_another_such_starts_it() {
        let (before, (sender, receiver)) = (niceness(), std::sync::mpsc::channel());
        let outer = move || {
            sender.send(niceness()).unwrap();
            spawn_in_background("inner", move || sender.send(niceness()).unwrap()).unwrap();
        };
        spawn_in_background("outer", outer).unwrap();
        assert_eq!(receiver.iter().collect::<Vec<_>>(), [(before + 10).min(19); 2]);
        assert_eq!(niceness(), before);
    }
}
