//! Paths under an asset root.

/// `path` from `base`, without `.` and `..`. `None` if it climbs out of the root. Not part of the API.
pub fn normalize_path(base: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
