//! `schema`
pub(super) fn write(_: &caique_core::Engine, _: &std::path::Path) -> caique_core::Result {
    Ok(())
}
