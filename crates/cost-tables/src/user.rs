//! A user's own rows, laid over the built-in ones.

use costlit_release::Release;
use costlit_subtarget::Target;

use crate::condition::Condition;
use crate::row::Row;
use crate::text::{self, DataError, unknown};
use crate::{Table, Tables, target_name, targets};

/// The release that rows are for until an `llvm` line says otherwise. Users' files rely on it.
const DEFAULT_RELEASE: u32 = 22;

/// The rows of one key are compared in pairs, and searched in order.
const MAX_ROWS_PER_KEY: usize = 256;

/// A cost file: rows in the built-in format, under `target NAME` and `llvm N` lines.
#[derive(Debug, Default)]
pub struct UserRows {
    sections: Vec<Section>,
}

#[derive(Debug)]
struct Section {
    release: u32,
    target: Option<Target>,
    builtin: &'static Tables,
    table: Table,
}

impl UserRows {
    /// Reads a cost file. `file` names it in errors and explanations.
    pub fn parse(file: &str, text: &[u8]) -> Result<Self, DataError> {
        let text = costlit_text::decode(text)
            .map_err(|cause| text::Place { file, line: 1 }.error(cause.to_string()))?;
        // Were a lone CR not a line end, the first comment would swallow the rest of the file.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut rows = Self::default();
        let mut heading = Heading {
            release: DEFAULT_RELEASE,
            target: None,
        };
        for (place, words) in text::lines(file, &text) {
            let outcome = match words[..] {
                ["llvm" | "target", ..] => heading.read(&words),
                _ => rows.section(file, heading).and_then(|section| {
                    let row = Row::parse(&words, section.builtin.facts())?;
                    let when = Condition::parse(row.when, section.builtin.facts().names())?;
                    if section.table.push(&row, when, place.line) > MAX_ROWS_PER_KEY {
                        return Err(format!(
                            "this key has more rows than the limit of {MAX_ROWS_PER_KEY}"
                        ));
                    }
                    Ok(())
                }),
            };
            outcome.map_err(|cause| place.error(cause))?;
        }
        for section in &rows.sections {
            section
                .table
                .check_reachable(section.builtin.facts().names())?;
        }
        Ok(rows)
    }

    /// The rows for one target on one release.
    pub fn table(&self, release: Release, target: Option<Target>) -> Option<&Table> {
        Some(&self.sections[self.position(release.measured_as().number(), target)?].table)
    }

    fn position(&self, release: u32, target: Option<Target>) -> Option<usize> {
        self.sections
            .iter()
            .position(|s| s.release == release && s.target == target)
    }

    fn section(&mut self, file: &str, heading: Heading) -> Result<&mut Section, String> {
        let release = heading.release;
        let target = heading
            .target
            .ok_or("a line such as `target x86` must come before rows")?;
        if let Some(index) = self.position(release, target) {
            return Ok(&mut self.sections[index]);
        }
        let measured = Release::from_number(release).filter(|&it| it.measured_as() == it);
        let builtin = measured
            .and_then(|release| Tables::get(release, target))
            .ok_or_else(|| {
                format!(
                    "there are no tables for {} on LLVM {release}",
                    target_name(target)
                )
            })?;
        let index = self.sections.len();
        self.sections.push(Section {
            release,
            target,
            builtin,
            table: Table::named(file),
        });
        Ok(&mut self.sections[index])
    }
}

/// What the rows that follow are for.
#[derive(Clone, Copy)]
struct Heading {
    release: u32,
    target: Option<Option<Target>>,
}

impl Heading {
    fn read(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["llvm", number] => {
                self.release = number
                    .parse()
                    .map_err(|_| format!("`{number}` is not a release number"))?;
            }
            ["target", name] => {
                let target = targets()
                    .find(|&known| target_name(known).eq_ignore_ascii_case(name))
                    .ok_or_else(|| unknown("target", name, targets().map(target_name)))?;
                self.target = Some(target);
            }
            _ => return Err(format!("`{}` takes one word", words[0])),
        }
        Ok(())
    }
}
