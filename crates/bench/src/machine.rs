//! The hardware, the versions and the kernel's doings: what a reader needs to judge a table.

pub fn cpu_model() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or("unknown", |(_, name)| name.trim()).to_owned()
}

/// How often the kernel has taken this thread off its core. Always 0 where that cannot be asked.
pub fn context_switches() -> u64 {
    cfg_select! {
        target_os = "linux" => {
            let usage = usage(libc::RUSAGE_THREAD);
            (usage.ru_nvcsw + usage.ru_nivcsw) as u64
        }
        _ => { 0 }
    }
}

/// The CPU time of all the processes that this one has waited for, and of theirs. NaN where that cannot be asked.
pub fn children_cpu_seconds() -> f64 {
    cfg_select! {
        unix => {
            let usage = usage(libc::RUSAGE_CHILDREN);
            [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
        }
        _ => { f64::NAN }
    }
}

#[cfg(unix)]
fn usage(of_whom: libc::c_int) -> libc::rusage {
    // SAFETY: `rusage` is plain numbers, for which zeros are valid, and the call writes only to it.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(of_whom, &mut usage);
        usage
    }
}

/// The version of a package that this binary was built with.
pub fn locked_version(package: &str) -> Option<&'static str> {
    let heading = format!("name = \"{package}\"");
    let line = include_str!("../Cargo.lock").lines().skip_while(|line| *line != heading).nth(1)?;
    line.strip_prefix("version = \"")?.strip_suffix('"')
}
