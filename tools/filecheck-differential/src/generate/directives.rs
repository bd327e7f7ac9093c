//! Cases about how directives, prefixes and variables work together.

use super::Dice;
use crate::Case;

const WORDS: [&str; 12] = [
    "add", "sub", "ret", "r1", "r2", "r10", "7", "42", "Add", "f:", "[r1]", "a.b",
];
const VARIABLES: [&str; 3] = ["A", "B", "$G"];
const WILDCARDS: [&str; 7] = [
    ".*",
    ".+",
    "[^ ]+",
    "[a-z0-9]+",
    "add|sub|r[0-9]+",
    "[[:graph:]]*",
    ".*$",
];
const LEADERS: [&str; 6] = ["", "", "; ", "// ", "#", "\tx "];
const GAPS: [&str; 8] = [" ", " ", " ", " ", " ", " ", "  ", "\t"];
const NOISE: [&str; 10] = [
    "COM: CHECK: absent",
    "RUN: tool | FileCheck CHECK: absent",
    "NOTE: CHECK: ret",
    "XCHECK: absent",
    "CHECK-FOO: absent",
    "CHECK absent",
    "OTHER: add",
    "CHECK-A: add CHECK: r1",
    "COM-NEXT: CHECK: r",
    "",
];
const PREFIX_SETS: [&[&str]; 4] = [
    &["CHECK", "OTHER"],
    &["CHECK-A", "CHECK"],
    &["P", "P-NEXT", "PP"],
    &["X_1"],
];

pub(super) fn case(dice: &mut Dice) -> Case {
    let most_lines = dice.pick(&[3, 6, 12, 30]);
    let lines = dice.several(most_lines, |dice| match dice.one_in(8) {
        true => Vec::new(),
        false => dice.several(4, |dice| dice.pick(&WORDS)),
    });
    let prefixes = if dice.one_in(4) {
        dice.pick(&PREFIX_SETS)
    } else {
        &["CHECK"]
    };
    let mut writer = Writer {
        dice,
        prefixes,
        text: String::new(),
        values: Vec::new(),
        flags: Vec::new(),
    };
    writer.choose_flags();
    writer.check_lines(&lines);
    let Writer { text, flags, .. } = writer;
    let input: String = lines
        .iter()
        .map(|words| dice.pick(&["", "", " "]).to_owned() + &words.join(dice.pick(&GAPS)) + "\n")
        .collect();
    Case {
        flags,
        check: text.into(),
        input: input.into(),
    }
}

struct Writer<'a> {
    dice: &'a mut Dice,
    prefixes: &'a [&'a str],
    text: String,
    /// The word that each variable probably holds.
    values: Vec<(&'static str, &'static str)>,
    flags: Vec<String>,
}

impl Writer<'_> {
    fn choose_flags(&mut self) {
        if self.prefixes != ["CHECK"] {
            self.flags
                .extend(["-check-prefixes".to_owned(), self.prefixes.join(",")]);
        }
        if self.dice.one_in(12) {
            self.flags.push("--comment-prefixes=NOTE,RUN".to_owned());
        }
        while self.dice.one_in(5) {
            let (name, word) = (self.dice.pick(&VARIABLES), self.dice.pick(&WORDS));
            self.flags.push(format!("-D{name}={word}"));
            self.values.push((name, word));
        }
        while self.dice.one_in(8) {
            let pattern = self.dice.pick(&[
                "absent",
                "r10",
                "{{^sub}}",
                "[[A]] 7",
                "[[#@LINE]]",
                "42{{",
                " f: ",
                "[[B:r.]]2",
            ]);
            self.flags.push(format!("--implicit-check-not={pattern}"));
        }
    }

    fn check_lines(&mut self, lines: &[Vec<&'static str>]) {
        let mut follows_match = false;
        let mut rest = lines;
        while let [words, after @ ..] = rest {
            self.maybe_aside();
            let mut is_matched = true;
            match self.dice.below(12) {
                _ if words.is_empty() && follows_match => self.directive("-EMPTY", ""),
                0..5 if follows_match => self.line("-NEXT", words),
                _ if words.is_empty() => is_matched = false,
                0..3 => is_matched = false,
                3..7 => self.line("", words),
                7 | 8 => self.directive("-LABEL", &words.join(" ")),
                9 => {
                    let count = self
                        .dice
                        .pick(&["-COUNT-1", "-COUNT-2", "-COUNT-2", "-COUNT-3"]);
                    let pattern = self.pattern(&words[..1]);
                    self.directive(count, &pattern);
                }
                _ => {
                    rest = self.dag_group(rest);
                    continue;
                }
            }
            follows_match = is_matched;
            rest = after;
        }
        self.maybe_aside();
    }

    fn maybe_aside(&mut self) {
        while self.dice.one_in(7) {
            let words = [self.dice.pick(&WORDS), self.dice.pick(&WORDS)];
            let pattern = self.pattern(&words);
            let pattern = if self.dice.one_in(3) {
                words[0]
            } else {
                &pattern
            };
            self.directive("-NOT", pattern);
        }
        if self.dice.one_in(12) {
            self.text += self.dice.pick(&NOISE);
            self.text += "\n";
        }
    }

    /// Checks the words of the first few lines in any order, and returns the other lines.
    fn dag_group<'l>(&mut self, lines: &'l [Vec<&'static str>]) -> &'l [Vec<&'static str>] {
        let (group, rest) = lines.split_at(lines.len().min(1 + self.dice.below(3)));
        let mut words = group.concat();
        self.dice.0.shuffle(&mut words);
        for word in words.into_iter().take(5) {
            let pattern = self.pattern(&[word]);
            self.directive("-DAG", &pattern);
            if self.dice.one_in(4) {
                self.maybe_aside();
            }
        }
        rest
    }

    fn line(&mut self, suffix: &str, words: &[&'static str]) {
        let split = if self.dice.one_in(4) {
            1 + self.dice.below(words.len())
        } else {
            words.len()
        };
        let pattern = self.pattern(&words[..split]);
        self.directive(suffix, &pattern);
        if split < words.len() {
            let pattern = self.pattern(&words[split..]);
            self.directive("-SAME", &pattern);
        }
    }

    fn pattern(&mut self, words: &[&'static str]) -> String {
        let parts: Vec<String> = words.iter().map(|word| self.word(word)).collect();
        parts.join(self.dice.pick(&GAPS))
    }

    fn word(&mut self, word: &'static str) -> String {
        let holder = self
            .values
            .iter()
            .find(|(_, value)| *value == word)
            .map(|&(name, _)| name);
        match (self.dice.below(40), holder) {
            (0..20, Some(name)) => format!("[[{name}]]"),
            (20..24, _) => format!("{{{{{}}}}}", self.dice.pick(&WILDCARDS)),
            (24..30, _) => {
                let name = self.dice.pick(&VARIABLES);
                self.values.retain(|&(other, _)| other != name);
                self.values.push((name, word));
                format!(
                    "[[{name}:{}]]",
                    self.dice.pick(&["[^ ]+", "[[:graph:]]+", "[^ ]*"])
                )
            }
            (30, _) if self.dice.one_in(2) => format!("[[{}]]", self.dice.pick(&VARIABLES)),
            (31, _) if self.dice.one_in(2) => self.dice.pick(&WORDS).to_owned(),
            _ => word.to_owned(),
        }
    }

    fn directive(&mut self, suffix: &str, pattern: &str) {
        let modifier = if self.dice.one_in(30) {
            "{LITERAL}"
        } else {
            ""
        };
        let (leader, prefix) = (self.dice.pick(&LEADERS), self.dice.pick(self.prefixes));
        let (gap, tail) = (
            self.dice.pick(&["", " ", " ", "  "]),
            self.dice.pick(&["", "", "", " "]),
        );
        self.text += &format!("{leader}{prefix}{suffix}{modifier}:{gap}{pattern}{tail}\n");
    }
}
