//! What a reader needs to reproduce a table: the hardware and the versions.

pub fn cpu_model() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or("unknown", |(_, name)| name.trim()).to_owned()
}

/// The version of a package that this binary was built with.
pub fn locked_version(package: &str) -> Option<&'static str> {
    let heading = format!("name = \"{package}\"");
    let line = include_str!("../Cargo.lock").lines().skip_while(|line| *line != heading).nth(1)?;
    line.strip_prefix("version = \"")?.strip_suffix('"')
}
