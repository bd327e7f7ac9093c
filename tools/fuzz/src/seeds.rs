//! First inputs, cut from the project's own files.

use std::fs;

use bstr::ByteSlice;
use walkdir::WalkDir;

use crate::targets::SEPARATOR;
use crate::{Target, functions_of_type, machines, root};

const SEED_BYTES: usize = 6_000;
const TYPES: [&str; 5] = [
    "i32",
    "<8 x i16>",
    "<4 x i32>",
    "<4 x float>",
    "<vscale x 4 x i32>",
];

impl Target {
    pub fn seeds(self) -> Vec<Vec<u8>> {
        let tests = || files("lit-tests", "test");
        let texts = match self {
            Self::Ir => return ir(),
            Self::Bitcode => ["bc", "o"]
                .iter()
                .flat_map(|kind| files("crates/ir/tests/bitcode", kind))
                .collect(),
            Self::Checks => checks(&tests()),
            Self::Regex => regexes(),
            Self::Shell => tests().iter().flat_map(|test| commands(test)).collect(),
            Self::RunLines => tests(),
            Self::Costs => return costs(),
            Self::Report => reports(),
        };
        let with_choice = |(text, choice)| [text, vec![choice]].concat();
        texts
            .into_iter()
            .zip((0..8).cycle())
            .map(with_choice)
            .collect()
    }
}

fn files(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let entries = WalkDir::new(root().join(folder)).sort_by_file_name();
    (entries.into_iter().flatten())
        .filter(|entry| entry.path().extension() == Some(extension.as_ref()))
        .filter_map(|entry| fs::read(entry.path()).ok())
        .collect()
}

fn on_machine(text: &[u8], machine: usize) -> Vec<u8> {
    [text, &[(machine % machines().len()) as u8]].concat()
}

fn ir() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    let printing = files("crates/ir/tests/printing", "ll");
    for file in printing.iter().chain(&files("lit-tests", "ll")) {
        let code = file
            .lines_with_terminator()
            .filter(|line| !line.starts_with(b";"));
        let code = bstr::concat(code);
        if code.len() < SEED_BYTES {
            seeds.extend((0..machines().len()).map(|machine| on_machine(&code, machine)));
        }
    }
    for (machine, function) in TYPES.into_iter().flat_map(functions_of_type).enumerate() {
        seeds.push(on_machine(function.as_bytes(), machine));
    }
    seeds
}

/// Each test checks itself, and each pair of its patterns is also tried alone.
fn checks(tests: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut seeds = tests.to_vec();
    for test in tests {
        let lines: Vec<&[u8]> = test
            .lines()
            .filter(|line| !line.contains_str("RUN:"))
            .collect();
        for pair in lines.chunks(2) {
            let patterns = pair
                .iter()
                .filter_map(|line| Some(line.split_once_str(":")?.1));
            let checks = bstr::concat(patterns.flat_map(|pattern| [b"\nCHECK:", pattern]));
            seeds.push([&checks, SEPARATOR, b"a 10 x\n0x1f a\n", &pair.concat()].concat());
        }
    }
    seeds
}

/// The strings in the regex crate's tests.
fn regexes() -> Vec<Vec<u8>> {
    let source = fs::read(root().join("crates/posix-regex/src/tests.rs")).unwrap_or_default();
    let strings = |line: &[u8]| {
        let quoted: Vec<&[u8]> = line.split_str("\"").skip(1).step_by(2).take(2).collect();
        (!quoted.is_empty()).then(|| quoted.join(SEPARATOR))
    };
    source.lines().filter_map(strings).collect()
}

fn commands(test: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (test.lines()).filter_map(|line| Some(line.split_once_str("RUN:")?.1.to_vec()))
}

fn reports() -> Vec<Vec<u8>> {
    let compiled = |kind| files("crates/cost-report/tests/report/compiled", kind);
    let tutorial = |kind| files("docs/tutorial", kind);
    let symbols = [
        "_Z4convITkSt14convertible_toIlEiTnDaLi3EElT_",
        "_Z5firstITkNSt6ranges5rangeERSt6vectorIiSaIiEEEDaOT_",
        "?get@?$Box@H@ns@@QEBAHXZ",
    ];
    let symbols = symbols.map(|symbol| symbol.into()).into();
    [
        tutorial("ll"),
        tutorial("yaml"),
        compiled("remarks"),
        compiled("json"),
        symbols,
    ]
    .concat()
}

/// The top of each built-in table.
fn costs() -> Vec<Vec<u8>> {
    let tables = files("crates/cost-tables/data", "rows");
    let top = |table: &Vec<u8>| bstr::concat(table.lines_with_terminator().skip(2).take(12));
    let everywhere = |top: Vec<u8>| (0..machines().len()).map(move |at| on_machine(&top, at));
    tables.iter().map(top).flat_map(everywhere).collect()
}
