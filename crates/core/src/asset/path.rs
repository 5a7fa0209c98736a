//! Paths under an asset root.

/// The path from the asset root of what is written as `path` in the folder `base`, for asset managers.
///
/// `\` counts as `/`, and `.` and `..` are worked out. It is `None` if that climbs out of the root. No file is looked at.
///
/// ```
/// use caique_core::normalize_path;
///
/// assert_eq!(normalize_path("levels/cave", r"..\art\./rock.png").as_deref(), Some("levels/art/rock.png"));
/// assert_eq!(normalize_path("levels", "../../secret"), None);
/// ```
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
