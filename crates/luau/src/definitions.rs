//! The type definitions that editors are given. The API is built against them, so it has nothing that they lack.

pub(crate) const TEXT: &str = include_str!("caique.d.luau");

/// Each member as its owner, its name and the rest of its line. A global function has no owner.
pub(crate) struct Definitions(Vec<[&'static str; 3]>);

impl Definitions {
    pub(crate) fn new() -> Self {
        let split = |text: &'static str| text.split_at(text.find([' ', ':', '(']).unwrap_or(text.len()));
        let mut owner = "";
        let member = |line: &'static str| {
            if let Some((name, rest)) = line.strip_prefix("declare function ").map(split) {
                return Some(["", name, rest]);
            }
            let heads = ["declare extern type ", "declare ", "export type "];
            owner = heads.iter().find_map(|head| line.strip_prefix(head)).map_or(owner, |rest| split(rest).0);
            let (name, rest) = split(line.strip_prefix("    ")?.trim_start_matches("function "));
            Some([owner, name, rest])
        };
        Self(TEXT.lines().filter_map(member).collect())
    }

    /// What follows the name of a member, which must have been declared.
    pub(crate) fn declaration(&self, owner: &str, name: &str) -> Option<&'static str> {
        let found = self.0.iter().find(|member| member[1] == name && member[0] == owner);
        debug_assert!(found.is_some(), "`caique.d.luau` does not declare `{name}` in `{owner}`");
        found.map(|member| member[2])
    }

    /// How many arguments a function takes, with `self`. The types in its line are named, so they have no commas.
    pub(crate) fn most_arguments(&self, owner: &str, name: &str) -> usize {
        match self.declaration(owner, name).filter(|rest| !rest.contains("...")) {
            Some(rest) if rest.trim_start_matches(": ").starts_with("()") => 0,
            Some(rest) => rest.matches(", ").count() + 1,
            None => usize::MAX,
        }
    }
}
