//! Cases about what a regex matches and what it captures.

use super::Dice;
use crate::Case;

const LETTERS: [&str; 9] = ["a", "a", "a", "b", "b", "c", "B", " ", "1"];
const ANCHORS: [&str; 4] = ["^", "$", "[[:<:]]", "[[:>:]]"];
const NAMES: [&str; 3] = ["X", "Y", "Z"];

/// Each is a regex for one byte, and the bytes that samples use for it.
const SINGLES: [(&str, &str); 14] = [
    (".", "ab "),
    (".", "ac"),
    ("[ab]", "ab"),
    ("[a-c]", "abc"),
    ("[^a]", "bc "),
    ("[^ ]", "ab1"),
    ("[[:alpha:]]", "abB"),
    ("[[:space:]]", " \n"),
    ("[[:upper:][:digit:]]", "B1"),
    ("[b-]", "b-"),
    ("[[.a.]-b[=c=]]", "abc"),
    ("\\.", "."),
    ("\\b", "b"),
    ("[\\a]", "a\\"),
];

/// Each is a repeat, and the least and the most copies that samples have.
const REPEATS: [(&str, usize, usize); 11] = [
    ("*", 0, 3),
    ("*", 0, 2),
    ("+", 1, 3),
    ("+", 1, 2),
    ("?", 0, 1),
    ("?", 0, 1),
    ("{2}", 2, 2),
    ("{1,2}", 1, 2),
    ("{0,3}", 0, 3),
    ("{2,}", 2, 4),
    ("{0}", 0, 0),
];

/// Some pattern, and a text that it probably matches.
#[derive(Clone, Default)]
struct Sampled {
    pattern: String,
    sample: String,
}

impl Sampled {
    fn new(pattern: impl Into<String>, sample: impl Into<String>) -> Self {
        Self {
            pattern: pattern.into(),
            sample: sample.into(),
        }
    }

    fn joined(parts: Vec<Self>) -> Self {
        let (pattern, sample) = parts
            .into_iter()
            .map(|part| (part.pattern, part.sample))
            .unzip();
        Self { pattern, sample }
    }
}

pub(super) fn case(dice: &mut Dice) -> Case {
    let mut captures: Vec<(&str, String)> = Vec::new();
    let line = Sampled::joined(dice.several(4, |dice| block(dice, &mut captures)));
    let mut check = format!("CHECK: {}\n", line.pattern);
    let mut input = [noise(dice), line.sample, noise(dice)].concat();
    // What follows makes the verdict depend on where the match and its groups end.
    match dice.below(4) {
        0 => {
            check += &format!(
                "CHECK-SAME: {{{{^}}}}{}\n",
                dice.pick(&["a", "b", "{{$}}", "{{.$}}"])
            )
        }
        1 => check += &format!("CHECK-NOT: {}\n", dice.pick(&LETTERS[..6])),
        _ => {
            for (name, sample) in captures {
                check += &format!("CHECK: <[[{name}]]>\n");
                input += &format!("\n<{sample}>");
            }
        }
    }
    Case {
        flags: Vec::new(),
        check: check.into(),
        input: (input + "\n").into(),
    }
}

fn noise(dice: &mut Dice) -> String {
    match dice.below(4) {
        0 | 1 => String::new(),
        2 => dice.several(3, |dice| dice.pick(&LETTERS)).concat(),
        _ => dice
            .several(10, |dice| dice.pick(&["a", "b", "ab", "c", " ", "\n"]))
            .concat(),
    }
}

fn block(dice: &mut Dice, captures: &mut Vec<(&str, String)>) -> Sampled {
    match dice.below(10) {
        0 | 1 => letter(dice),
        2 if !captures.is_empty() => {
            let (name, sample) = &captures[dice.below(captures.len())];
            Sampled::new(format!("[[{name}]]"), sample)
        }
        2..6 => {
            let mut regex = alternation(dice, 2);
            if regex.pattern.ends_with('}') {
                regex.pattern = format!("({})", regex.pattern);
            }
            Sampled::new(format!("{{{{{}}}}}", regex.pattern), regex.sample)
        }
        _ => {
            let (name, regex) = (dice.pick(&NAMES), alternation(dice, 2));
            captures.retain(|&(other, _)| other != name);
            captures.push((name, regex.sample.clone()));
            Sampled::new(format!("[[{name}:{}]]", regex.pattern), regex.sample)
        }
    }
}

fn letter(dice: &mut Dice) -> Sampled {
    let letter = dice.pick(&LETTERS);
    Sampled::new(letter, letter)
}

fn alternation(dice: &mut Dice, depth: usize) -> Sampled {
    let most = dice.pick(&[1, 1, 3]);
    let branches = dice.several(most, |dice| sequence(dice, depth));
    let patterns: Vec<&str> = branches
        .iter()
        .map(|branch| branch.pattern.as_str())
        .collect();
    Sampled::new(
        patterns.join("|"),
        &branches[dice.below(branches.len())].sample,
    )
}

fn sequence(dice: &mut Dice, depth: usize) -> Sampled {
    if dice.one_in(60) {
        let group = alternation(dice, 0);
        return Sampled::new(format!("({})\\1", group.pattern), group.sample.repeat(2));
    }
    Sampled::joined(dice.several(3, |dice| repeated(dice, depth)))
}

fn repeated(dice: &mut Dice, depth: usize) -> Sampled {
    let atom = match dice.below(30) {
        0 => return Sampled::new(dice.pick(&ANCHORS), ""),
        1..6 if depth > 0 => {
            let inner = alternation(dice, depth - 1);
            Sampled::new(format!("({})", inner.pattern), inner.sample)
        }
        6..16 => {
            let (pattern, bytes) = dice.pick(&SINGLES);
            Sampled::new(pattern, char::from(dice.pick(bytes.as_bytes())))
        }
        _ => letter(dice),
    };
    if dice.one_in(2) {
        return atom;
    }
    let (repeat, least, most) = dice.pick(&REPEATS);
    Sampled::new(
        atom.pattern + repeat,
        atom.sample.repeat(least + dice.below(most - least + 1)),
    )
}
