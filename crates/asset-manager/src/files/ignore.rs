//! The app file's `ignore`: what is under the asset root, and is no part of the game.

use caique_core::{Error, Reporter, Result, Value};
use glob::{MatchOptions, Pattern};

use super::paths::fold;

/// Patterns and paths are both [folded](fold) first.
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

#[derive(Default)]
pub(super) struct Ignored {
    /// The app file, which no pattern leaves out.
    pub app: String,
    rules: Vec<Rule>,
}

struct Rule {
    written: Value,
    pattern: Pattern,
    /// Whether it is of a whole path from the root, and not of a name at any depth.
    is_path: bool,
    is_of_folders: bool,
}

impl Rule {
    fn new(written: &Value, text: &str) -> Result<Self> {
        let text = fold(text).replace('\\', "/");
        let text = text.strip_prefix("res:/").filter(|rest| rest.starts_with('/')).unwrap_or(&text);
        let parts: Vec<_> = text.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if text.starts_with('!') {
            return Err(written
                .error("a pattern cannot begin with `!`")
                .with_help("list only what is left out"));
        }
        if parts.is_empty() || parts.contains(&"..") {
            return Err(written.expected("a pattern of files under the asset root"));
        }
        let pattern = Pattern::new(&parts.join("/"))
            .map_err(|error| written.error(format!("this is not a pattern: {}", error.msg)))?;
        let (is_path, is_of_folders) = (text.trim_end_matches('/').contains('/'), text.ends_with('/'));
        Ok(Self { written: written.clone(), pattern, is_path, is_of_folders })
    }

    fn matches(&self, path: &str, is_folder: bool) -> bool {
        let subject = if self.is_path { path } else { path.rsplit('/').next().unwrap_or(path) };
        (is_folder || !self.is_of_folders) && self.pattern.matches_with(subject, OPTIONS)
    }
}

impl Ignored {
    /// A pattern that is wrong is reported and passed over. What is no string is left to the app's loader to report.
    pub(super) fn new(app: &str, list: &Value, reporter: &Reporter) -> Self {
        let rule = |written: Value| reporter.ok(Rule::new(&written, written.as_str()?));
        Self { app: app.to_owned(), rules: list.items().filter_map(rule).collect() }
    }

    /// The pattern that leaves out `path`, or a folder that it is in.
    pub(super) fn rule_for(&self, path: &str, is_folder: bool) -> Option<&Value> {
        if self.rules.is_empty() || path.is_empty() {
            return None;
        }
        let path = Some(fold(path)).filter(|path| *path != fold(&self.app))?;
        let folders = path.match_indices('/').map(|(end, _)| (&path[..end], true));
        let rule = |(path, is_folder)| self.rules.iter().find(|rule| rule.matches(path, is_folder));
        folders.chain([(&*path, is_folder)]).find_map(rule).map(|rule| &rule.written)
    }

    /// The error for naming `path`, if that is left out.
    pub(super) fn refusal(&self, path: &str) -> Option<Error> {
        let rule = self.rule_for(path, false)?;
        let place = rule.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let error = Error::new(format!("`{path}` is ignored, so the game cannot use it"));
        Some(
            error
                .with_note(format!("the app's `ignore` has {rule}{place}"))
                .with_help("move the file, or narrow that pattern"),
        )
    }
}
