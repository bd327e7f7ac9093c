//! Captures for virtual registers, named after the instruction that defines them.

use std::collections::HashMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

const SHORT_NAMES: &[(&str, &str)] = &[
    ("CONSTANT", "C"),
    ("EXTRACT_VECTOR_ELT", "EVEC"),
    ("FCONSTANT", "C"),
    ("GLOBAL_VALUE", "GV"),
    ("IMPLICIT_DEF", "DEF"),
    ("INSERT_VECTOR_ELT", "IVEC"),
    ("INTRINSIC", "INT"),
    ("INTRINSIC_W_SIDE_EFFECTS", "INT"),
    ("MERGE_VALUES", "MV"),
    ("SHUFFLE_VECTOR", "SHUF"),
    ("UNMERGE_VALUES", "UV"),
];
/// How much is kept of an opcode that ends in `_PSEUDO`.
const PSEUDO_LENGTH: usize = 7;

static REGISTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)%\d+\b").expect("a valid regex"));

#[derive(Default)]
pub(super) struct Registers {
    names: HashMap<Vec<u8>, String>,
    /// How many registers are named after each opcode.
    counts: HashMap<String, usize>,
}

impl Registers {
    /// The instruction with captures for the registers that it defines, and for those known.
    pub(super) fn capture(&mut self, instruction: &[u8]) -> Vec<u8> {
        let (results, opcode) = definition(instruction).unwrap_or_default();
        let defined = REGISTER.replace_all(results, |register: &Captures| {
            format!("[[{}:%[0-9]+]]", self.name(&register[0], opcode))
        });
        let used = REGISTER.replace_all(&instruction[results.len()..], |register: &Captures| {
            self.names.get(&register[0]).map_or_else(
                || register[0].to_vec(),
                |name| format!("[[{name}]]").into_bytes(),
            )
        });
        [defined, used].concat()
    }

    fn name(&mut self, register: &[u8], opcode: &str) -> &str {
        self.names.entry(register.to_vec()).or_insert_with(|| {
            let stem = stem(opcode);
            let count = self.counts.entry(stem.clone()).or_default();
            *count += 1;
            match *count - 1 {
                0 => stem,
                earlier => format!("{stem}{earlier}"),
            }
        })
    }
}

/// The results and the opcode of an instruction that defines nothing but numbered registers.
fn definition(instruction: &[u8]) -> Option<(&[u8], &str)> {
    let (results, rest) = instruction.split_once_str(" = ")?;
    let is_numbered = |result: &[u8]| {
        let register = result
            .split_str(" ")
            .find(|word| !matches!(*word, b"" | b"dead" | b"undef"));
        register
            .and_then(|register| REGISTER.find(register))
            .is_some_and(|found| found.start() == 0)
    };
    let is_flag = |word: &[u8]| {
        word.iter()
            .all(|&byte| byte.is_ascii_lowercase() || byte == b'-')
    };
    let opcode = rest
        .split_str(" ")
        .find(|word| !is_flag(word))?
        .to_str()
        .ok()?;
    results
        .split_str(", ")
        .all(is_numbered)
        .then_some((results, opcode))
}

fn stem(opcode: &str) -> String {
    let name = opcode.strip_prefix("G_").unwrap_or(opcode);
    let name = match SHORT_NAMES.iter().find(|(long, _)| *long == name) {
        Some((_, short)) => short,
        None if name.ends_with("_PSEUDO") => name.get(..PSEUDO_LENGTH).unwrap_or(name),
        None => name,
    };
    match name.ends_with(|letter: char| letter.is_ascii_digit()) {
        true => format!("{name}_"),
        false => name.to_owned(),
    }
}
