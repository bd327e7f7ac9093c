//! Turns lines of IR into patterns, with a capture in the place of each value.

use std::ops::Range;

use costlit_cost_test::pattern::{Piece, escape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::options::Options;
use super::values::{Sort, Value, is_number, values};

const LOCAL: &str = "%.*";

/// The name of a metadata node's capture, by the attachment that first mentions it.
const ATTACHMENTS: [(&str, &str); 8] = [
    ("!dbg ", "DBG"),
    ("!DIAssignID ", "DIASSIGNID"),
    ("!llvm.access.group ", "ACC_GRP"),
    ("!llvm.loop ", "LOOP"),
    ("!prof ", "PROF"),
    ("!range ", "RNG"),
    ("!tbaa ", "TBAA"),
    ("!tbaa.struct ", "TBAA_STRUCT"),
];

/// The numbered globals, attribute groups and metadata that one prefix's checks have captured.
pub(super) type Captured = FxHashMap<(Sort, Vec<u8>), Vec<u8>>;

/// Names the values of one block of checks.
pub(super) struct Namer<'a> {
    options: &'a Options<'a>,
    /// What the earlier blocks that go with this one have captured.
    earlier: &'a [&'a Captured],
    /// What this block adds to that.
    pub(super) added: Captured,
    locals: FxHashMap<Vec<u8>, Vec<u8>>,
    taken: FxHashSet<Vec<u8>>,
    captures_locals: bool,
    /// The blocks whose labels are captured, each with whether an instruction mentions it.
    labels: FxHashMap<Vec<u8>, bool>,
}

impl<'a> Namer<'a> {
    pub(super) fn outside_functions(options: &'a Options, earlier: &'a [&'a Captured]) -> Self {
        Self {
            options,
            earlier,
            added: Captured::default(),
            locals: FxHashMap::default(),
            taken: FxHashSet::default(),
            captures_locals: false,
            labels: FxHashMap::default(),
        }
    }

    pub(super) fn for_function<'b>(
        options: &'a Options,
        earlier: &'a [&'a Captured],
        body: impl Iterator<Item = &'b [u8]>,
    ) -> Self {
        let mut namer = Self::outside_functions(options, earlier);
        namer.captures_locals = !options.preserves_names;
        if options.captures_blocks() {
            let (labels, others): (Vec<_>, Vec<_>) = body
                .flat_map(values)
                .partition(|value| value.sort == Sort::Label);
            namer
                .labels
                .extend(labels.iter().map(|label| (label.name.to_vec(), false)));
            for value in others.iter().filter(|value| value.sort == Sort::Local) {
                if let Some(is_mentioned) = namer.labels.get_mut(value.name) {
                    *is_mentioned = true;
                }
            }
        }
        namer
    }

    pub(super) fn pattern(&mut self, line: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(2 * line.len());
        let mut copied = 0;
        for value in values(line) {
            let before = &line[copied..value.range.start.saturating_sub(1).max(copied)];
            let Some((range, regex)) = self.extent(&value, before) else {
                continue;
            };
            let (name, is_new) = match value.sort {
                Sort::Local | Sort::Label => self.local(&value, regex != LOCAL),
                _ => self.module_wide(&value, before),
            };
            out.extend(self.text(&line[copied..range.start]));
            Piece::Capture {
                name: &name,
                regex: is_new.then_some(regex.as_bytes()),
            }
            .write(&mut out);
            copied = range.end;
        }
        out.extend(self.text(&line[copied..]));
        out
    }

    /// A pattern with no captures.
    pub(super) fn text(&self, text: &[u8]) -> Vec<u8> {
        let mut pattern = escape(text);
        for regex in &self.options.replaced {
            pattern = regex.replace_all(&pattern, &format!("{{{{{}}}}}", regex.source()));
        }
        pattern
    }

    /// What a value's capture stands for, and its regex, if it gets one.
    fn extent(&self, value: &Value, before: &[u8]) -> Option<(Range<usize>, &'static str)> {
        let (start, end) = (value.range.start, value.range.end);
        Some(match (value.sort, self.labels.get(value.name)) {
            (Sort::Global | Sort::Attributes, _) => (start..end, "[0-9]+"),
            (Sort::Metadata, _) => (start - 1..end, "![0-9]+"),
            _ if !self.captures_locals => return None,
            (Sort::Label, None) => return None,
            (Sort::Label, Some(false)) => (start..end + 1, ".*:"),
            (_, Some(_)) => (start..end, ".*"),
            // A filter has dropped the block's own line.
            _ if self.options.captures_blocks() && before.ends_with(b"label ") => {
                (start - "label %".len()..end, "label %.*")
            }
            _ => (start - 1..end, LOCAL),
        })
    }

    /// The name of its capture, and whether this is the first mention.
    fn local(&mut self, value: &Value, is_block: bool) -> (Vec<u8>, bool) {
        // The captures of one name hold different text, unless they have the same regex.
        let key = [value.name, if is_block { b":" } else { b"" }].concat();
        if let Some(known) = self.locals.get(&key) {
            return (known.clone(), false);
        }
        let mut name = match is_number(value.name) {
            true => [if is_block { &b"BB"[..] } else { b"TMP" }, value.name].concat(),
            false => spelled(value.name, self.options.clash_prefix),
        };
        let stem = name.len();
        for number in 1.. {
            if !self.is_module_wide(&name) && self.taken.insert(name.clone()) {
                break;
            }
            name.splice(stem.., number.to_string().bytes());
        }
        self.locals.insert(key, name.clone());
        (name, true)
    }

    /// `%loop0` must not take the name that `!llvm.loop !0` has.
    fn is_module_wide(&self, name: &[u8]) -> bool {
        let number = &name[name.iter().take_while(|it| !it.is_ascii_digit()).count()..];
        let has_name = |sort| self.captured(sort, number).is_some_and(|it| it == name);
        !number.is_empty()
            && [Sort::Global, Sort::Attributes, Sort::Metadata]
                .into_iter()
                .any(has_name)
    }

    fn captured(&self, sort: Sort, number: &[u8]) -> Option<&[u8]> {
        let key = (sort, number.to_vec());
        let mut all = self.earlier.iter().copied().chain([&self.added]);
        all.find_map(|captured| captured.get(&key))
            .map(Vec::as_slice)
    }

    fn module_wide(&mut self, value: &Value, before: &[u8]) -> (Vec<u8>, bool) {
        if let Some(name) = self.captured(value.sort, value.name) {
            return (name.to_vec(), false);
        }
        let attachment = ATTACHMENTS
            .iter()
            .find(|(kind, _)| before.ends_with(kind.as_bytes()));
        let stem = match value.sort {
            Sort::Global => "GLOB",
            Sort::Attributes => "ATTR",
            _ => attachment.map_or("META", |(_, stem)| stem),
        };
        let mut name = [stem.as_bytes(), value.name].concat();
        while self.taken.contains(&name) {
            name.push(b'_');
        }
        (self.added).insert((value.sort, value.name.to_vec()), name.clone());
        (name, true)
    }
}

/// `%.a.b` is `DOTA_B`. `%tmp1` would be the same as `%1`, so it gets `clash_prefix`.
fn spelled(name: &[u8], clash_prefix: &str) -> Vec<u8> {
    let upper = name.to_ascii_uppercase();
    let (start, rest) = match (upper.strip_prefix(b"."), upper.strip_prefix(b"TMP")) {
        (Some(rest), _) => ("DOT", rest),
        (_, Some(number)) if !number.is_empty() && is_number(number) => (clash_prefix, &upper[..]),
        _ if upper[0].is_ascii_digit() => ("_", &upper[..]),
        _ => ("", &upper[..]),
    };
    let plain = |&byte: &u8| {
        if byte.is_ascii_alphanumeric() {
            byte
        } else {
            b'_'
        }
    };
    start
        .to_ascii_uppercase()
        .bytes()
        .chain(rest.iter().map(plain))
        .collect()
}
