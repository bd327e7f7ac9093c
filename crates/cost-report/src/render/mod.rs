//! Shows a report as text, as JSON or as a page.

mod calculation;
mod changes;
mod explanation;
mod listing;
mod moves;
mod subtargets;
mod table;
mod totals;

use std::borrow::Cow;
use std::{fmt, io};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::Report;
use crate::remarks::{Remark, RemarkKind};
use crate::report::{Lanes, Source, file_name};
pub use listing::Listing;
use table::Row;

const CAVEAT: &str = "Totals are static sums: each instruction counts once, however often it runs.\n\
    No figure here is a cycle count, or the vectorizer's own.\n";

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// How much the text shows.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TextOptions {
    /// By default blocks, or in a comparison the operations that moved most.
    pub detail: Option<Detail>,
    /// Show only this many of the dearest entries in each list.
    pub top: Option<usize>,
    /// List every feature, and the functions that a comparison found unchanged.
    pub verbose: bool,
}

/// What a function's total is broken down into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    Functions,
    Loops,
    /// Instructions that do the same to the same type of element.
    Operations,
    Blocks,
    Instructions,
    /// Lines of the source program.
    Lines,
}

#[derive(Serialize)]
struct Document<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    report: &'a Report,
}

impl Report {
    /// The comparison or the moves, or else the totals, and any explanations. It has ANSI styles.
    pub fn to_text(&self, options: &TextOptions) -> String {
        let mut sections = vec![subtargets::render(self, options)];
        sections.push(match &self.comparison {
            Some(comparison) => changes::render(self, comparison, options),
            None if self.traced_releases.is_empty() => totals::render(self, options),
            None => moves::render(self, options),
        });
        sections.extend(explanation::render(self));
        sections.push(
            CAVEAT
                .lines()
                .map(|line| format!("{DIM}{line}{DIM:#}\n"))
                .collect(),
        );
        sections.retain(|section| !section.is_empty());
        sections.join("\n")
    }

    pub fn to_json(&self) -> String {
        json(&self.document()) + "\n"
    }

    /// Gives `out` the text of [`Self::to_json`], without ever holding it.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, &self.document())?;
        out.write_all(b"\n")
    }

    fn document(&self) -> Document<'_> {
        Document {
            format: "costlit-report",
            version: 1,
            report: self,
        }
    }

    /// A page that needs no other file. It can explain what the report explains.
    pub fn to_html(&self) -> String {
        // With no `<` in it, no text of the user's can end the script element.
        let data = self.to_json().replace('<', "\\u003c");
        let scripts = [
            include_str!("page/parts.js"),
            include_str!("page/explanation.js"),
            include_str!("page/changes.js"),
            include_str!("page/moves.js"),
            include_str!("page/names.js"),
            include_str!("page/page.js"),
        ];
        format!(
            include_str!("page/page.html"),
            style = include_str!("page/page.css"),
            data = data,
            script = scripts.join("\n")
        )
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key of a report is a string or a number")
}

/// The user's text, unable to move the cursor or start a line.
fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escape = |each: char| {
        if each.is_control() {
            each.escape_default().to_string()
        } else {
            each.into()
        }
    };
    text.chars().map(escape).collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With two decimals, or more if it is small, and no zeros at the end.
fn decimal(number: f64) -> String {
    let places = if number.abs() < 1.0 { 3 } else { 2 };
    let text = format!("{number:.places$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Without its folders, which the function's own row shows.
fn place<'a>(source: impl Into<Option<&'a Source>>) -> String {
    file_name(&source.into().map(Source::to_string).unwrap_or_default()).to_owned()
}

fn remark_row(remark: &Remark, depth: usize) -> Row {
    Row {
        depth,
        style: if remark.kind == RemarkKind::Passed {
            GREEN
        } else {
            YELLOW
        },
        name: format!("remark: {}", remark.text),
        note: place(&remark.source),
        ..Row::default()
    }
}

fn joined(notes: impl IntoIterator<Item = String>) -> String {
    let notes: Vec<_> = notes.into_iter().filter(|note| !note.is_empty()).collect();
    notes.join(", ")
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file), self.line)?;
        self.last_line.map_or(Ok(()), |last| write!(f, "-{last}"))
    }
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = if self.scalable { "vscale x " } else { "" };
        write!(f, "{scale}{}", counted(self.count as usize, "lane"))
    }
}
