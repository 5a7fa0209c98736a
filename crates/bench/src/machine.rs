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
            // SAFETY: `rusage` is plain numbers, for which zeros are valid, and the call writes only to it.
            let usage = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                libc::getrusage(libc::RUSAGE_THREAD, &mut usage);
                usage
            };
            (usage.ru_nvcsw + usage.ru_nivcsw) as u64
        }
        _ => { 0 }
    }
}

/// The version of a package that this binary was built with.
pub fn locked_version(package: &str) -> Option<&'static str> {
    let heading = format!("name = \"{package}\"");
    let line = include_str!("../Cargo.lock").lines().skip_while(|line| *line != heading).nth(1)?;
    line.strip_prefix("version = \"")?.strip_suffix('"')
}
