//! Adds to a report the text of the source lines that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::Report;
use crate::report::{File, Source};

/// Generated code can have lines of any length.
const LONGEST_LINE: usize = 400;

/// A file that debug info names.
#[derive(Debug)]
#[non_exhaustive]
pub struct SourceFile {
    pub name: String,
    /// Where the compiler ran.
    pub directory: String,
    pub(crate) md5: Option<String>,
}

/// The text of some lines of each source file.
pub(crate) type SourceText = BTreeMap<Arc<str>, BTreeMap<u32, String>>;

impl Report {
    /// `find` gives the texts that a source file may be, for the input at an index. The first is
    /// taken that has the checksum of the debug info.
    pub fn add_source_text<Texts: Iterator<Item = Vec<u8>>>(
        &mut self,
        mut find: impl FnMut(usize, &SourceFile) -> Texts,
    ) {
        for (index, file) in self.files.iter_mut().enumerate() {
            for (name, lines) in named_lines(file) {
                let source = &file.source_files[&name];
                let mut texts = find(index, source).peekable();
                let is_found = texts.peek().is_some();
                if let Some(text) = texts.find(|text| source.is(text)) {
                    file.source_text.insert(name, chosen_lines(&text, &lines));
                } else if is_found {
                    let ir = &file.name;
                    let warning =
                        format!("{name} has changed since {ir} was compiled, so it is not shown");
                    self.warnings.push(warning);
                }
            }
        }
    }
}

impl SourceFile {
    pub fn has_checksum(&self) -> bool {
        self.md5.is_some()
    }

    fn is(&self, text: &[u8]) -> bool {
        let has_checksum = |text: &[u8]| Some(format!("{:x}", md5::compute(text))) == self.md5;
        // A checkout on another system changes the ends of lines, and so does rustc.
        let with_line_feeds = || String::from_utf8_lossy(text).replace("\r\n", "\n");
        self.md5.is_none() || has_checksum(text) || has_checksum(with_line_feeds().as_bytes())
    }
}

impl File {
    pub(crate) fn text_at(&self, source: &Source) -> Option<&str> {
        Some(self.source_text.get(&source.file)?.get(&source.line)?)
    }
}

fn named_lines(file: &File) -> BTreeMap<Arc<str>, BTreeSet<u32>> {
    let mut lines: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    let instructions = file
        .functions
        .iter()
        .flat_map(|function| function.instructions());
    for source in instructions.flat_map(|each| each.source.iter().chain(each.inlined.as_deref())) {
        lines
            .entry(Arc::clone(&source.file))
            .or_default()
            .insert(source.line);
    }
    lines
}

fn chosen_lines(text: &[u8], wanted: &BTreeSet<u32>) -> BTreeMap<u32, String> {
    let text = costlit_text::decode(text).unwrap_or_default();
    let lines = (1..).zip(text.lines());
    let shown = |line: &str| {
        line.trim()
            .replace('\t', " ")
            .chars()
            .take(LONGEST_LINE)
            .collect()
    };
    lines
        .filter(|(number, _)| wanted.contains(number))
        .map(|(number, line)| (number, shown(line)))
        .collect()
}
