//! Shows a report as text, as JSON or as a page.

mod changes;
mod explanation;
mod listing;
mod subtargets;
mod table;
mod totals;

use std::borrow::Cow;
use std::fmt;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::Report;
use crate::report::{Lanes, Source};
pub use listing::Listing;

const CAVEAT: &str = "These are static sums: each instruction counts once, however often it runs.\n\
    They are neither cycle counts nor the vectorizer's own totals.\n";

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// How much the text shows.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TextOptions {
    pub detail: Detail,
    /// Show only this many of the dearest entries in each list.
    pub top: Option<usize>,
    /// List every feature, and the functions that a comparison found unchanged.
    pub verbose: bool,
}

/// What a function's total is broken down into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    Functions,
    Loops,
    #[default]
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
    /// The comparison if there is one, or else the totals, and any explanations. It has ANSI styles.
    pub fn to_text(&self, options: &TextOptions) -> String {
        let mut sections = vec![subtargets::render(self, options)];
        sections.push(match &self.comparison {
            Some(comparison) => changes::render(self, comparison, options),
            None => totals::render(self, options),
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
        json(&Document {
            format: "costlit-report",
            version: 1,
            report: self,
        }) + "\n"
    }

    /// A page that needs no other file. It can explain what the report explains.
    pub fn to_html(&self) -> String {
        // With no `<` in it, no text of the user's can end the script element.
        let data = self.to_json().replace('<', "\\u003c");
        let scripts = [
            include_str!("page/parts.js"),
            include_str!("page/explanation.js"),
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
    serde_json::to_string(value).expect("a report has no maps, and nothing else can fail")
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
