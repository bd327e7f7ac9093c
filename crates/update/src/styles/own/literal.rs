//! Patterns for any tool's text, which hold on another machine and mean nothing else to a test.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::{Regex, RegexBuilder};

use crate::style::Source;
use crate::styles::layout::enabled_prefixes;

/// What lit and other tools look for anywhere in a test.
const KEYWORDS: &str = r"(?:RUN|REQUIRES|UNSUPPORTED|XFAIL|DEFINE|ALLOW_RETRIES|UTC_ARGS|NOTE):|END\.|// -----|expected-(?:error|warning|note|remark)";

/// Each alternative has one group: the text that a regex stands for.
static VARYING: LazyLock<Regex> = LazyLock::new(|| {
    let parts = [
        // The folders of an absolute path.
        r#"(?:^|[\s"'`=(\[<,])((?:/[\w.+@~-]+)+/)[\w.]"#,
        // An address on the heap or the stack, which the system picks at random.
        r"\b0x((?:[567][0-9a-f]{11}|aaa[ab][0-9a-f]{8}|ffff[0-9a-e][0-9a-f]{7}))\b",
        r"([\x00-\x08\x0b-\x1f\x7f]+)",
    ];
    Regex::new(&format!("(?-u){}", parts.join("|"))).expect("a valid regex")
});
const STAND_INS: [&str; 3] = [".*", "[0-9a-f]+", ".+"];

pub(super) struct Literals {
    /// The test's folder, which may hold any character.
    folder: Vec<u8>,
    /// A line number in the test itself, which moves when checks are added.
    own_line: Regex,
    keywords: Regex,
}

impl Literals {
    pub(super) fn new(source: &Source) -> Self {
        let prefixes: Vec<String> = enabled_prefixes(source)
            .iter()
            .map(|it| regex::escape(it))
            .collect();
        let name = regex::escape(
            &source
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        // Its size follows that of the RUN lines, so it needs no limit of its own.
        let regex = |text: String| {
            RegexBuilder::new(&text)
                .size_limit(usize::MAX)
                .build()
                .expect("a valid regex")
        };
        Self {
            folder: source
                .path
                .with_file_name("")
                .into_os_string()
                .into_encoded_bytes(),
            own_line: regex(format!(r#"(?:{name}|<stdin>)"?:([0-9]+)"#)),
            keywords: regex(format!(
                r"{KEYWORDS}|(?-u:\b)(?:{})[A-Z0-9{{}}-]*:",
                prefixes.join("|")
            )),
        }
    }

    pub(super) fn pattern(&self, text: &[u8]) -> Vec<u8> {
        let mut regexes = self.regexes(text);
        regexes.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
        let mut pattern = Vec::with_capacity(text.len());
        let mut copied = 0;
        for (range, regex) in regexes {
            if range.start < copied {
                continue;
            }
            let before = &text[copied..range.start];
            // A brace right before a regex would open it early.
            let (before, brace) = before
                .strip_suffix(b"{")
                .map_or((before, ""), |before| (before, r"\{"));
            pattern.extend([before, b"{{", brace.as_bytes(), regex.as_bytes(), b"}}"].concat());
            copied = range.end;
        }
        pattern.extend_from_slice(&text[copied..]);
        pattern
    }

    /// The parts of the text that cannot stay as they are, and a regex for each.
    fn regexes(&self, text: &[u8]) -> Vec<(std::ops::Range<usize>, String)> {
        let mut found = Vec::new();
        if self.folder.len() > 1 {
            found.extend(
                text.find_iter(&self.folder)
                    .map(|start| (start..start + self.folder.len(), ".*".to_owned())),
            );
        }
        for groups in VARYING.captures_iter(text) {
            let stand_ins = groups.iter().skip(1).zip(STAND_INS);
            found.extend(
                stand_ins.filter_map(|(group, regex)| Some((group?.range(), regex.to_owned()))),
            );
        }
        let numbers = self
            .own_line
            .captures_iter(text)
            .filter_map(|groups| groups.get(1));
        found.extend(numbers.map(|number| (number.range(), "[0-9]+".to_owned())));
        for keyword in self.keywords.find_iter(text) {
            let last = keyword.end() - 1;
            found.push((last..keyword.end(), format!("[{}]", char::from(text[last]))));
        }
        let mut start = 0;
        for stretch in text.chunk_by(PartialEq::eq) {
            if let [bracket @ (b'[' | b'{'), _, ..] = stretch {
                found.push((
                    start..start + stretch.len(),
                    format!(r"\{}", char::from(*bracket)).repeat(stretch.len()),
                ));
            }
            start += stretch.len();
        }
        found
    }
}
