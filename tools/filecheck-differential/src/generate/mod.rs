//! Seeded random cases. Each family starts from a case that is likely to pass, and some are then
//! damaged.

mod directives;
mod numbers;
mod regexes;

use bstr::ByteSlice;

use crate::Case;

const MATCHING_FLAGS: [&str; 7] = [
    "--strict-whitespace",
    "--match-full-lines",
    "--ignore-case",
    "--enable-var-scope",
    "--allow-deprecated-dag-overlap",
    "--allow-empty",
    "--allow-unused-prefixes",
];

const PRINTING_FLAGS: [&[&str]; 5] = [
    &["-v", "-vv", "--vv=1"],
    &["-dump-input=never", "--dump-input=always"],
    &[
        "-dump-input-filter=all",
        "-dump-input-filter=annotation",
        "-dump-input-filter=annotation-full",
        "-dump-input-filter=error",
    ],
    &["-dump-input-context=0", "-dump-input-context=1"],
    &["-color", "-vv", "-vv"],
];

const SYNTAX_DEBRIS: [&str; 40] = [
    "{{",
    "}}",
    "[[",
    "]]",
    "[[#",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ":",
    ",",
    "\\",
    "|",
    "*",
    "+",
    "-",
    "_",
    "$",
    "^",
    "@",
    "%",
    "#",
    "=",
    ".",
    "0",
    "9",
    "x",
    " ",
    "\t",
    "\n",
    "\r",
    "\0",
    "é",
    "-NOT",
    "COM:",
    "CHECK:",
    "{LITERAL}",
    "@LINE",
];

const INPUT_DEBRIS: [&[u8]; 12] = [
    b" ", b"\t", b"\n", b"\n\n", b"\r", b"\r\n", b"\0", b"\xff", b"\xc3", b"a", b"1", b"-",
];

/// The case with this `index` in the series that `seed` names.
pub fn generate(seed: u64, index: u64) -> Case {
    let mut dice = Dice(fastrand::Rng::with_seed(
        fastrand::Rng::with_seed(seed).u64(..) ^ index,
    ));
    let mut case = match dice.below(10) {
        0..4 => directives::case(&mut dice),
        4..8 => regexes::case(&mut dice),
        _ => numbers::case(&mut dice),
    };
    for flag in MATCHING_FLAGS {
        if dice.one_in(12) {
            case.flags.push(flag.to_owned());
        }
    }
    for choices in PRINTING_FLAGS {
        if dice.one_in(3) {
            case.flags.push(dice.pick(choices).to_owned());
        }
    }
    damage(&mut case, &mut dice);
    case
}

fn damage(case: &mut Case, dice: &mut Dice) {
    while dice.one_in(5) {
        let debris = dice.pick(&SYNTAX_DEBRIS);
        splice(&mut case.check, debris.as_bytes(), dice);
    }
    while dice.one_in(6) {
        splice(&mut case.input, dice.pick(&INPUT_DEBRIS), dice);
    }
    for text in [&mut case.check, &mut case.input] {
        match dice.below(100) {
            0..6 => *text = text.replace("\n", "\r\n"),
            6..14 => _ = text.pop(),
            14 => text.truncate(dice.below(2) * dice.below(text.len() + 1)),
            _ => {}
        }
    }
}

/// Inserts `debris`, deletes a byte, or does both at one place.
fn splice(text: &mut Vec<u8>, debris: &[u8], dice: &mut Dice) {
    let start = dice.below(text.len() + 1);
    let end = text.len().min(start + dice.below(2));
    let debris = if dice.one_in(4) { &[] } else { debris };
    text.splice(start..end, debris.iter().copied());
}

struct Dice(fastrand::Rng);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.u32(..limit as u32) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// From one to `most` results of `make`.
    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..=self.below(most)).map(|_| make(self)).collect()
    }
}
