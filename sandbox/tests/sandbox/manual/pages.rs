//! The pages, taken apart. Paths are from the repository's root, which is above the folder that tests run in.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub(super) struct Page {
    pub path: String,
    pub blocks: Vec<Block>,
    /// What is in backticks.
    pub code: Vec<Span>,
    /// Where links and pictures lead.
    pub links: Vec<Span>,
    /// Those of the headings, as GitHub makes them.
    pub anchors: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Block {
    pub place: String,
    pub language: String,
    /// The word after the language, or else the file that the first line names.
    pub mark: String,
    pub text: String,
}

pub(super) struct Span {
    pub place: String,
    pub text: String,
}

impl Page {
    pub(super) fn all() -> Vec<Self> {
        let docs = files_under("docs").into_iter().filter(|path| path.ends_with(".md"));
        docs.chain(["README.md".into()]).map(|path| Self::read(&path)).collect()
    }

    pub(super) fn read(path: &str) -> Self {
        let (source, mut page) = (read(path), Self { path: path.into(), ..Self::default() });
        // Since the start of the last block or heading.
        let (mut info, mut text) = (String::new(), String::new());
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            let place = || format!("{path}:{}", source[..range.start].matches('\n').count() + 1);
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                    (info, text) = (words.to_string(), String::new());
                }
                Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. }) => (info, text) = Default::default(),
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block::new(place(), &info, &text)),
                Event::End(TagEnd::Heading(_)) => {
                    let kept = |it: char| it.is_alphanumeric() || " -_".contains(it);
                    page.anchors.push(text.to_lowercase().replace(|it| !kept(it), "").replace(' ', "-"));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(Span { place: place(), text: dest_url.to_string() });
                }
                Event::Code(code) => {
                    text += &code;
                    page.code.push(Span { place: place(), text: code.to_string() });
                }
                Event::Text(more) => text += &more,
                _ => {}
            }
        }
        page
    }

    /// None of the tutorial's, which build on one another and have a test of their own.
    pub(super) fn untaught_blocks(&self) -> &[Block] {
        if self.path == "docs/tutorial.md" { &[] } else { &self.blocks }
    }

    /// The path of the file that a link on this page names.
    pub(super) fn follow(&self, link: &str) -> String {
        let mut parts: Vec<_> = self.path.split('/').collect();
        if !link.is_empty() {
            parts.pop();
            link.split('/').for_each(|part| if part == ".." { _ = parts.pop() } else { parts.push(part) });
        }
        parts.join("/")
    }
}

impl Block {
    fn new(place: String, info: &str, text: &str) -> Self {
        let named = || {
            let comment = text.strip_prefix("// ").or(text.strip_prefix("-- "))?;
            comment.split([' ', ':', '\n']).next().filter(|word| word.contains('.'))
        };
        let (language, mark) = info.split_once(' ').unwrap_or((info, named().unwrap_or_default()));
        Self { place, language: language.into(), mark: mark.into(), text: text.into() }
    }
}

pub(super) fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new("..").join(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

/// At any depth, without what Cargo has built.
pub(super) fn files_under(folder: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(Path::new("..").join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        match entry.path().is_dir() {
            true if entry.file_name() == "target" => {}
            true => files.extend(files_under(&path)),
            false => files.push(path),
        }
    }
    files.sort();
    files
}

#[track_caller]
pub(super) fn expect_no_faults(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}
