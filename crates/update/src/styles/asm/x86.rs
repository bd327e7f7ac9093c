//! Hides what changes in x86 assembly for reasons that a test is seldom about.

use std::borrow::Cow;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use crate::note::Note;

/// Text that a line must hold for the regex to be tried, the regex, and its replacement.
struct Rule(&'static str, LazyLock<Regex>, &'static str);

macro_rules! rule {
    ($clue:literal, $regex:literal, $replacement:literal) => {
        Rule(
            $clue,
            LazyLock::new(|| Regex::new($regex).expect("a valid regex")),
            $replacement,
        )
    };
}

/// The comment says more than the operands do.
static SHUFFLE: Rule = rule!(
    " = ",
    r"(?-u)^(\w+) [^#]+#+ ((?:[xyz]mm\d+|mem)(?: \{%k\d+\}(?: \{z\})?)? = .*)$",
    "$1 {{.*#+}} $2"
);
static SPILL_SLOT: Rule = rule!(
    "-byte ",
    r"(?-u)-?\d+\(%([er])[sb]p\)(.*(?:Spill|Reload))$",
    "{{[-0-9]+}}(%${1}{{[sb]}}p)$2"
);
static STACK_OFFSET: Rule = rule!("sp)", r"(?-u)\d+(\(%[er]sp\))", "{{[0-9]+}}$1");
static RIP_SYMBOL: Rule = rule!("(%rip)", r"(?-u)[.\w]+\(%rip\)", "{{.*}}(%rip)");
static CONSTANT_POOL: Rule = rule!("LCPI", r"(?-u)\.?LCPI\d+_\d+", r"{{\.?LCPI[0-9]+_[0-9]+}}");
static RETURN: Rule = rule!("ret", r"(?-u)\bret[lq]\b", "ret{{[l|q]}}");

pub(super) struct Scrubber {
    rules: Vec<&'static Rule>,
    keeps_memory_shuffles: bool,
}

impl Scrubber {
    pub(super) fn new(note: &Note) -> Self {
        let rules = [
            (&SHUFFLE, true),
            (&SPILL_SLOT, true),
            (
                &STACK_OFFSET,
                note.switch("--x86_scrub_sp", "--no_x86_scrub_sp")
                    .unwrap_or(true),
            ),
            (
                &RIP_SYMBOL,
                note.switch("--x86_scrub_rip", "--no_x86_scrub_rip")
                    .unwrap_or(false),
            ),
            (&CONSTANT_POOL, true),
        ];
        Self {
            rules: rules
                .into_iter()
                .filter_map(|(rule, is_on)| is_on.then_some(rule))
                .collect(),
            keeps_memory_shuffles: note.has("--no_x86_scrub_mem_shuffle"),
        }
    }

    pub(super) fn scrub(&self, pattern: Vec<u8>) -> Vec<u8> {
        let reads_memory = || {
            pattern
                .split_once_str(" = ")
                .is_some_and(|(_, lanes)| lanes.contains_str("mem"))
        };
        // The first rule is that for shuffles.
        let skipped = usize::from(self.keeps_memory_shuffles && reads_memory());
        self.rules[skipped..].iter().fold(pattern, |pattern, rule| {
            rule.apply(&pattern).unwrap_or(pattern)
        })
    }
}

/// The pattern for both 32-bit and 64-bit code, where only the return sets them apart.
pub(super) fn for_either_width(pattern: &[u8]) -> Option<Vec<u8>> {
    RETURN.apply(pattern)
}

impl Rule {
    fn apply(&self, pattern: &[u8]) -> Option<Vec<u8>> {
        let Self(clue, regex, replacement) = self;
        match pattern
            .contains_str(clue)
            .then(|| regex.replace_all(pattern, replacement.as_bytes()))?
        {
            Cow::Owned(changed) => Some(changed),
            Cow::Borrowed(_) => None,
        }
    }
}
