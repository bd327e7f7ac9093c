//! Assembly, in the layout of `update_llc_test_checks.py`.

mod split;
mod targets;
mod x86;

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::path::Path;

use bstr::ByteSlice;
use costlit_check_engine::CheckFile;
use costlit_cost_test::pattern::{escape, squeeze};
use costlit_cost_test::{CheckCall, lines};

use super::functions::{defined, triple_in};
use super::layout::{joined, stand_in, under_comments};
use super::mir::{is_mir_file, prints_machine_ir};
use crate::Error;

use crate::note::Note;
use crate::prefixes::{Prefixes, Share};
use crate::style::{NewLine, Run, Section, Site, Source, Style};
use crate::unused::list_start;
use split::Function;
use targets::{Noise, Target};

pub(crate) struct Assembly;

/// What one run printed for one function. Two are equal if the same checks can serve both.
#[derive(Clone)]
struct Body<'a> {
    label: Vec<u8>,
    lines: Vec<Checked<'a>>,
}

#[derive(Clone)]
struct Checked<'a> {
    /// With the indent that it gets in the test.
    pattern: Vec<u8>,
    /// A pattern that more runs can share, if there is one.
    loose: Option<Vec<u8>>,
    printed: &'a [u8],
}

impl Style for Assembly {
    fn script(&self) -> &'static str {
        "update_llc_test_checks.py"
    }

    fn options(&self) -> &'static [&'static str] {
        &[
            "--extra_scrub",
            "--x86_scrub_sp",
            "--no_x86_scrub_sp",
            "--x86_scrub_rip",
            "--no_x86_scrub_rip",
            "--no_x86_scrub_mem_shuffle",
            "--include-generated-funcs",
            "--default-march=",
            "--llc-binary=",
            "--tool=",
        ]
    }

    fn comment(&self, path: &Path, _text: &[u8]) -> &'static str {
        if is_mir_file(path) { "#" } else { ";" }
    }

    fn serves(&self, call: &CheckCall) -> bool {
        call.tools().last() == Some("llc") && !prints_machine_ir(call)
    }

    fn recognises(&self, call: &CheckCall, _path: &Path) -> bool {
        let is_terse = matches!(call.producer_flag("asm-verbose"), Some("0" | "false"));
        self.serves(call)
            && !is_terse
            && !call.expects_failure()
            && call.producer_flag("filetype").is_none_or(|it| it == "asm")
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let in_file = triple_in(source.text);
        let options = source.runs.iter().map(|run| &run.call.options);
        let file = CheckFile::new(&source.text[..list_start(source.text)], options);
        let has_checks = |run: &Run| !file.directives(&run.call.options).is_empty();
        let targets: Vec<&Target> = source
            .runs
            .iter()
            .map(|run| target_of(run, in_file, source.note))
            .collect();
        let printed = source
            .runs
            .iter()
            .zip(&targets)
            .map(|(run, target)| split::functions(&run.output, target, || has_checks(run)));
        let printed: Vec<Vec<Function>> = printed.collect();
        let own = under_comments(defined(source.text), source);
        let is_at_end = source.note.has("--include-generated-funcs");
        let end = end_site(source.text, &own);
        let sites = if is_at_end {
            &printed_sites(&printed, &end)
        } else {
            &own
        };

        let indices: HashMap<&[u8], usize> = sites
            .iter()
            .enumerate()
            .map(|(index, site)| (symbol(site), index))
            .collect();
        let mut bodies = vec![vec![None; printed.len()]; sites.len()];
        for (run, functions) in printed.into_iter().enumerate() {
            for function in functions {
                // Without comments, only the symbol is known, and Mach-O gives that an underscore.
                let bare = || indices.get(function.name.strip_prefix(b"_")?);
                if let Some(&index) = indices.get(function.name).or_else(bare) {
                    let note = source.note.at(sites[index].place);
                    bodies[index][run]
                        .get_or_insert_with(|| Body::new(function, targets[run], note));
                }
            }
        }

        let shares = prefixes.share(sites, &bodies);
        let block = |index: usize, share: &Share| {
            let site: &Site = &sites[index];
            let comment = match is_at_end {
                true => self.comment(source.path, source.text).to_owned(),
                false => format!("{};", indent_of(site, source)),
            };
            let runs = prefixes.runs_of(share.prefix.as_bytes());
            let alike: Vec<&Body> = runs
                .iter()
                .filter_map(|&run| bodies[index][run].as_ref())
                .collect();
            (
                checks(&comment, &share.prefix, &alike, source.note.at(site.place)),
                NewLine::separator(comment),
            )
        };
        if is_at_end {
            let mut all: Vec<(usize, &Share)> = (shares.iter().enumerate())
                .flat_map(|(index, shares)| shares.iter().map(move |share| (index, share)))
                .collect();
            let rank = |share: &Share| {
                source.runs[share.run]
                    .call
                    .options
                    .active_check_prefixes()
                    .iter()
                    .position(|name| *name == share.prefix)
            };
            all.sort_by_cached_key(|(_, share)| (share.run, rank(share)));
            let lines = joined(all.into_iter().map(|(index, share)| block(index, share)));
            let emptied = own.iter().map(|site| Section {
                site: site.clone(),
                lines: Vec::new(),
            });
            return Ok(emptied.chain([Section { site: end, lines }]).collect());
        }
        let section = |(index, site): (usize, &Site)| Section {
            site: site.clone(),
            lines: joined(shares[index].iter().map(|share| block(index, share))),
        };
        Ok(own.iter().enumerate().map(section).collect())
    }
}

fn target_of(run: &Run, in_file: Option<&str>, note: &Note) -> &'static Target {
    let triple = run.call.producer_flag("mtriple").or(in_file);
    let by_arch = run
        .call
        .producer_flag("march")
        .map(|arch| format!("{arch}-{}", triple.unwrap_or_default()));
    let named = by_arch
        .as_deref()
        .or(triple)
        .or(note.value("--default-march"));
    Target::of(named.unwrap_or(std::env::consts::ARCH))
}

/// A first byte of 1 asks that a name be left as it is.
fn symbol(site: &Site) -> &[u8] {
    site.name.strip_prefix(&[1]).unwrap_or(&site.name)
}

/// All that follows the last function.
fn end_site(text: &[u8], functions: &[Site]) -> Site {
    let end = list_start(text);
    let start = functions.last().map_or(0, |last| last.span.end);
    Site {
        name: Vec::new(),
        span: start..end,
        place: end,
        separators: &[";", "#"],
        is_labelled: true,
    }
}

/// A site at the end of the test for each function that some run printed.
fn printed_sites(printed: &[Vec<Function>], end: &Site) -> Vec<Site> {
    let mut seen = HashSet::new();
    let names = printed
        .iter()
        .flatten()
        .map(|function| function.name)
        .filter(|name| seen.insert(*name));
    names.map(|name| stand_in(end, name)).collect()
}

/// In a `.mir` file, a line with less indent would end the IR.
fn indent_of(site: &Site, source: &Source) -> String {
    let first = lines(&source.text[site.span.start..])
        .next()
        .filter(|_| is_mir_file(source.path));
    " ".repeat(first.map_or(0, |line| {
        line.text.len() - line.text.trim_ascii_start().len()
    }))
}

/// One block for runs whose bodies are equal.
fn checks<'a>(comment: &str, prefix: &str, alike: &[&Body<'a>], note: &Note) -> Vec<NewLine<'a>> {
    let body = alike[0];
    let differs = |other: &&Body| {
        body.lines
            .iter()
            .zip(&other.lines)
            .any(|(left, right)| left.pattern != right.pattern)
    };
    let is_loose = note.has("--extra_scrub") || alike[1..].iter().any(differs);
    let lead = |suffix: &str| format!("{comment} {prefix}{suffix}");
    let (first, next) = match note.is_filtered() {
        true => (lead(":  "), lead(":  ")),
        false => (lead(":       "), lead("-NEXT:  ")),
    };
    let mut checks = vec![NewLine::check(lead("-LABEL: "), &body.label)];
    for (index, line) in body.lines.iter().enumerate() {
        let pattern = if is_loose {
            line.shared()
        } else {
            &line.pattern
        };
        checks.push(match pattern {
            [] => NewLine::check(lead("-EMPTY:"), ""),
            _ => NewLine::check(if index == 0 { &first } else { &next }, pattern)
                .printed(line.printed),
        });
    }
    checks
}

impl<'a> Body<'a> {
    fn new(function: Function<'a>, target: &Target, note: &Note) -> Self {
        let scrubber = x86::Scrubber::new(note);
        let check = |printed: &'a [u8]| {
            let words = escape(&squeeze(printed));
            let (words, loose) = match target.noise {
                // `-EMPTY` would not match it.
                _ if words.is_empty() && !printed.is_empty() => (b"{{$}}".to_vec(), None),
                Noise::None => (words, None),
                Noise::LoopComments => (without_loop_comment(words), None),
                Noise::X86 => {
                    let words = scrubber.scrub(words);
                    let loose = x86::for_either_width(&words);
                    (words, loose)
                }
            };
            let indented = |words: Vec<u8>| [margin(printed).as_bytes(), &words].concat();
            Checked {
                pattern: indented(words),
                loose: loose.map(indented),
                printed,
            }
        };
        let mut lines: Vec<Checked> = function
            .lines
            .into_iter()
            .skip_while(|line| line.trim_ascii().is_empty())
            .map(check)
            .collect();
        note.filter(&mut lines);
        lines.retain(|line| !(note.is_filtered() && line.pattern.is_empty()));
        Self {
            label: escape(&function.label),
            lines,
        }
    }

    fn shared(&self) -> impl Iterator<Item = &[u8]> {
        self.lines.iter().map(Checked::shared)
    }
}

/// A first tab becomes two spaces, and all the rest of an indent one.
fn margin(line: &[u8]) -> &'static str {
    match line {
        [b'\t', b' ' | b'\t', ..] => "   ",
        [b'\t', ..] | [b' ', b' ' | b'\t', ..] => "  ",
        [b' ', ..] => " ",
        _ => "",
    }
}

fn without_loop_comment(mut words: Vec<u8>) -> Vec<u8> {
    let mut comments = ["# =>This Inner Loop Header:", "# in Loop:"].into_iter();
    if let Some(start) = comments.find_map(|comment| words.find(comment)) {
        // A line of its own keeps its mark.
        words.truncate(start.checked_sub(1).unwrap_or(1));
    }
    words
}

impl Checked<'_> {
    fn shared(&self) -> &[u8] {
        self.loose.as_ref().unwrap_or(&self.pattern)
    }
}

/// Filters see the line as the test would have it.
impl AsRef<[u8]> for Checked<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.pattern
    }
}

impl PartialEq for Body<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label && self.shared().eq(other.shared())
    }
}

impl Eq for Body<'_> {}

impl Hash for Body<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shared().for_each(|pattern| pattern.hash(state));
    }
}
