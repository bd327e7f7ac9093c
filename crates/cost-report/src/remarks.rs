//! Reads the loop vectorizer's remarks: saved as YAML, or as clang and rustc print them.

use std::sync::Arc;

use serde::Serialize;
use yaml_rust2::parser::{Event, Parser};

use crate::Error;
use crate::report::Source;

const PASS: &str = "loop-vectorize";

/// The remarks of some files.
#[derive(Clone, Debug, Default)]
pub struct Remarks(pub(crate) Vec<Remark>);

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Remark {
    pub(crate) kind: RemarkKind,
    pub(crate) text: String,
    pub(crate) source: Option<Source>,
    #[serde(skip)]
    pub(crate) column: u32,
    /// Printed remarks do not say.
    #[serde(skip)]
    pub(crate) symbol: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RemarkKind {
    Passed,
    Missed,
    #[default]
    Analysis,
}

impl Remarks {
    /// Adds those of a file, which `file` names in errors. It may have none.
    pub fn read(&mut self, file: &str, text: &[u8]) -> Result<(), Error> {
        if text.contains(&0) {
            let cause = "these are not remarks as UTF-8 text; save them as YAML";
            return Err(Error::in_file(file, cause));
        }
        let text =
            costlit_text::decode(text).map_err(|cause| Error::in_file(file, cause.to_string()))?;
        let text = &*text;
        if !text.trim_start().starts_with("---") {
            self.0.extend(text.lines().filter_map(printed));
            return Ok(());
        }
        // Most remarks are other passes', and need no parsing.
        let mut line = 1;
        for document in text.split_inclusive("\n...") {
            if document.contains(PASS) {
                let mut parser = Parser::new_from_str(document);
                saved(&mut parser, &mut self.0).map_err(|error| Error::Input {
                    place: format!("{file}:{}", line + error.marker().line() - 1),
                    cause: error.info().to_owned(),
                })?;
            }
            line += document.matches('\n').count();
        }
        Ok(())
    }
}

fn saved(
    parser: &mut Parser<std::str::Chars>,
    remarks: &mut Vec<Remark>,
) -> Result<(), yaml_rust2::ScanError> {
    let (mut remark, mut is_wanted) = (Remark::default(), false);
    // For each open mapping, the key whose value is being read.
    let mut keys: Vec<Option<String>> = Vec::new();
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::MappingStart(_, tag) => {
                match tag.as_ref().map(|tag| tag.suffix.as_str()) {
                    Some("Passed") => remark.kind = RemarkKind::Passed,
                    Some("Missed" | "Failure") => remark.kind = RemarkKind::Missed,
                    _ => {}
                }
                keys.push(None);
                continue;
            }
            Event::Scalar(value, ..) => match &mut keys[..] {
                [.., key @ None] => {
                    *key = Some(value);
                    continue;
                }
                [Some(key)] if key == "Pass" => is_wanted = value == PASS,
                [Some(key)] if key == "Function" => remark.symbol = Some(value),
                [Some(outer), Some(key)] => remark.set(outer, key, &value),
                _ => {}
            },
            Event::MappingEnd => {
                keys.pop();
                if keys.is_empty() {
                    let whole = std::mem::take(&mut remark);
                    remarks.extend(std::mem::take(&mut is_wanted).then_some(whole));
                } else if matches!(&keys[..], [Some(key)] if key == "Args") {
                    continue;
                }
            }
            Event::SequenceEnd => {}
            _ => continue,
        }
        if let Some(key) = keys.last_mut() {
            *key = None;
        }
    }
}

impl Remark {
    fn set(&mut self, outer: &str, key: &str, value: &str) {
        let number = value.parse().unwrap_or(0);
        match (outer, key, &mut self.source) {
            ("Args", ..) => self.text.push_str(value),
            ("DebugLoc", "File", source) => *source = Some(Source::at(Arc::from(value), 0)),
            ("DebugLoc", "Line", Some(source)) => source.line = number,
            ("DebugLoc", "Column", _) => self.column = number,
            _ => {}
        }
    }
}

/// One of these:
///
/// ```text
/// a.c:3:5: remark: loop not vectorized [-Rpass-missed=loop-vectorize]
/// note: a.rs:3:5 loop-vectorize (missed): loop not vectorized
/// ```
fn printed(line: &str) -> Option<Remark> {
    let (place, kind, text) = match line.split_once(": remark: ") {
        Some((place, rest)) => {
            let (text, flag) = rest.trim_end().strip_suffix(']')?.rsplit_once(" [-Rpass")?;
            // Some of the vectorizer's analyses are always on, and name no pass.
            let unnamed = text.starts_with("loop not vectorized").then_some(flag);
            let kind = flag.strip_suffix("=loop-vectorize").or(unnamed)?;
            (place, kind.trim_start_matches('-'), text)
        }
        None => {
            let (place, rest) = line
                .split_once("note: ")?
                .1
                .split_once(" loop-vectorize (")?;
            let (kind, text) = rest.split_once("): ")?;
            (place, kind, text.trim_end())
        }
    };
    let (rest, column) = place.rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    Some(Remark {
        kind: match kind {
            "" | "success" => RemarkKind::Passed,
            "missed" => RemarkKind::Missed,
            _ => RemarkKind::Analysis,
        },
        text: text.to_owned(),
        source: Some(Source::at(Arc::from(file), line.parse().ok()?)),
        column: column.parse().ok()?,
        symbol: None,
    })
}
