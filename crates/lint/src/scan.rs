//! The one pass over a file: it sorts comments into directives that run and all the rest.

use bstr::ByteSlice;
use costlit_cost_test::{Line, is_word_byte, lines};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::comment::{Comment, leader_of};
use crate::enabled::Enabled;
use crate::suffix;

/// The pattern with which generated tests keep an unused prefix from being an error.
const PLACEHOLDER: &[u8] = b"{{.*}}";

#[derive(Default)]
pub(crate) struct Scan<'a> {
    /// Comments that are not directives of an enabled prefix.
    pub(crate) others: Vec<Comment<'a>>,
    /// The prefixes that `others` use with a well-formed suffix.
    pub(crate) other_prefixes: FxHashSet<&'a str>,
    /// The `-NOT` directives that run.
    pub(crate) negatives: Vec<Comment<'a>>,
    /// For each enabled prefix, whether a comment starts with one of its directives.
    pub(crate) has_checks: Vec<bool>,
    /// The same, without placeholders.
    pub(crate) has_real_checks: Vec<bool>,
    pub(crate) functions: Vec<Function<'a>>,
    /// How the comments start that hold directives or the first RUN line, and whether doubled.
    leaders: Vec<(&'static str, bool)>,
    /// For each line, the prefix of the directive that starts its comment.
    prefixes: Vec<Option<u32>>,
}

/// A `define` of IR.
pub(crate) struct Function<'a> {
    pub(crate) line: Line<'a>,
    /// The enabled prefixes with checks between the end of the function before and its own, sorted.
    pub(crate) prefixes: Vec<usize>,
}

impl Scan<'_> {
    /// The enabled prefix whose directive is on a line.
    pub(crate) fn prefix_on(&self, line: usize) -> Option<usize> {
        Some((*self.prefixes.get(line.checked_sub(1)?)?)? as usize)
    }

    pub(crate) fn is_beside_directive(&self, line: usize) -> bool {
        self.prefix_on(line - 1).is_some() || self.prefix_on(line + 1).is_some()
    }

    pub(crate) fn is_between_directives(&self, line: usize) -> bool {
        self.prefix_on(line - 1).is_some() && self.prefix_on(line + 1).is_some()
    }

    /// Whether this leader surely starts a comment in this file.
    pub(crate) fn is_own_leader(&self, leader: &str) -> bool {
        self.leaders.iter().any(|(own, _)| *own == leader)
    }

    /// Whether the comment starts just as those do that hold the file's directives.
    pub(crate) fn is_led_like_directive(&self, comment: &Comment) -> bool {
        self.leaders.contains(&(comment.leader, comment.is_doubled))
    }

    fn note_leader(&mut self, comment: &Comment) {
        if !self.is_led_like_directive(comment) {
            self.leaders.push((comment.leader, comment.is_doubled));
        }
    }
}

pub(crate) fn scan<'a>(text: &'a [u8], enabled: &Enabled) -> Scan<'a> {
    let mut scanner = Scanner::new(text, enabled);
    // Most lines of a generated test start just as the line before, and tell nothing new.
    let mut repeated: Option<(&[u8], usize)> = None;
    for line in lines(text) {
        if repeated.is_none_or(|(start, _)| !line.text.starts_with(start)) {
            repeated = scanner.read(line);
            let prefix = scanner.last_prefix.take();
            scanner.scan.prefixes.push(prefix.map(|index| index as u32));
        } else {
            let prefix = repeated.map(|(_, index)| index as u32);
            scanner.scan.prefixes.push(prefix);
        }
    }
    scanner.finish()
}

struct Scanner<'a, 'e> {
    scan: Scan<'a>,
    enabled: &'e Enabled,
    known: FxHashMap<&'a str, Option<usize>>,
    /// The first bytes of the leaders that may follow code.
    marks: [u8; 3],
    /// The prefixes with checks since the last function ended, or `None` inside one.
    above: Option<Vec<usize>>,
    last_prefix: Option<usize>,
}

impl<'a, 'e> Scanner<'a, 'e> {
    fn new(text: &'a [u8], enabled: &'e Enabled) -> Self {
        let mut scan = Scan {
            has_checks: vec![false; enabled.prefixes.len()],
            has_real_checks: vec![false; enabled.prefixes.len()],
            ..Scan::default()
        };
        let mut marks = *b";/#";
        let run_line = lines(text).find(|line| line.text.contains_str("RUN:"));
        if let Some(comment) = run_line.and_then(Comment::starting)
            && comment.word == "RUN"
        {
            scan.note_leader(&comment);
            if let Some(mark) = comment
                .leader
                .bytes()
                .next()
                .filter(|it| !marks.contains(it))
            {
                marks[2] = mark;
            }
        }
        Self {
            scan,
            enabled,
            known: FxHashMap::default(),
            marks,
            above: Some(Vec::new()),
            last_prefix: None,
        }
    }

    /// Returns the start of the line and its prefix, if lines that start alike need no reading.
    fn read(&mut self, line: Line<'a>) -> Option<(&'a [u8], usize)> {
        if line.text.starts_with(b"define ") {
            let prefixes = self.above.take().unwrap_or_default();
            self.scan.functions.push(Function { line, prefixes });
        } else if line.text.starts_with(b"}") {
            self.above.get_or_insert_default();
        }
        let first = Comment::starting(line);
        let is_code = leader_of(line.text.trim_ascii_start()).is_empty() || first.is_none();
        let trailing = is_code.then(|| Comment::trailing(line, self.marks));
        let before = self.scan.others.len();
        for comment in first.into_iter().chain(trailing.into_iter().flatten()) {
            let prefix = *self
                .known
                .entry(comment.word)
                .or_insert_with(|| self.enabled.directive(comment.word));
            match prefix.zip(comment.pattern()) {
                Some((prefix, pattern)) => {
                    self.scan.others.truncate(before);
                    return self.note_directive(comment, prefix, pattern);
                }
                None if is_plain_code(&comment) => {}
                None => self.scan.others.push(comment),
            }
        }
        None
    }

    fn note_directive(
        &mut self,
        comment: Comment<'a>,
        prefix: usize,
        pattern: &[u8],
    ) -> Option<(&'a [u8], usize)> {
        self.last_prefix = Some(prefix);
        self.scan.note_leader(&comment);
        self.scan.has_checks[prefix] = true;
        if pattern.trim_ascii() == PLACEHOLDER && !comment.word.ends_with("-NOT") {
            return None;
        }
        self.scan.has_real_checks[prefix] = true;
        let function = self.scan.functions.last_mut();
        let inside = function.map(|function| &mut function.prefixes);
        if let Some(prefixes) = self.above.as_mut().or(inside)
            && prefixes.last() != Some(&prefix)
        {
            prefixes.push(prefix);
        }
        if comment.word.ends_with("-NOT") {
            self.scan.negatives.push(comment);
            return None;
        }
        let line = comment.line.text;
        Some((&line[..line.len() - pattern.len()], prefix))
    }

    /// Keeps, of what looked like comments, the first on each line that may really be one.
    fn finish(self) -> Scan<'a> {
        let (mut scan, enabled) = (self.scan, self.enabled);
        scan.functions
            .iter_mut()
            .for_each(|function| function.prefixes.sort_unstable());
        let mut others = std::mem::take(&mut scan.others);
        let has_leaders = !scan.leaders.is_empty();
        others.retain(
            |comment| match comment.is_trailing || comment.leader.is_empty() {
                true => {
                    scan.is_own_leader(comment.leader) || !has_leaders && comment.leader == "//"
                }
                false => true,
            },
        );
        others.dedup_by(|later, earlier| {
            later.line.number == earlier.line.number && !earlier.leader.is_empty()
        });
        others.retain(|comment| !shares_line_with_directive(comment, enabled));
        let prefixes = others.iter().filter_map(|it| suffix::strip(it.word));
        scan.other_prefixes = prefixes.collect();
        scan.others = others;
        scan
    }
}

/// A line that starts in lower case with no leader is taken for code, whatever follows.
fn is_plain_code(comment: &Comment) -> bool {
    comment.leader.is_empty()
        && comment.word.starts_with(char::is_lowercase)
        && suffix::strip(&comment.word.to_ascii_uppercase()).is_none()
}

/// FileCheck and lit find their directives anywhere on a line, so this line does something.
fn shares_line_with_directive(comment: &Comment, enabled: &Enabled) -> bool {
    let line = comment.line.text;
    memchr::memchr_iter(b':', line).any(|colon| {
        let before = &line[..colon];
        let before = before.strip_suffix(b"{LITERAL}").unwrap_or(before);
        let start = before.iter().rposition(|&byte| !is_word_byte(byte));
        let word = before[start.map_or(0, |start| start + 1)..].to_str();
        word.is_ok_and(|word| {
            word.ends_with("RUN") || word == "COM" || enabled.directive(word).is_some()
        })
    })
}
