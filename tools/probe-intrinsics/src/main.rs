//! Writes `crates/ir/data/intrinsics-N.txt` by asking a real LLVM library about each intrinsic.

mod llvm;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use llvm::{Llvm, Type};

const USAGE: &str = "usage: costlit-probe-intrinsics [--check] LIBLLVM FILE [TARGET-PREFIX...]";
const HEADER: &str = "\
# Written by tools/probe-intrinsics, and sorted.
# A line `#N ...` is a set of function attributes. Any other is `name #N results : parameters`.
# $N is the type that gives the name's Nth suffix, and ? is a type that follows from those.
";
/// LLVM numbers the generic intrinsics first, and then each target's in alphabetical order.
const FIRST_TARGET: &str = "aarch64.";
const LAST_INTRINSIC: &str = "llvm.xcore.zext";
const MOST_OVERLOADS: u32 = 8;

fn main() -> Result<()> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let check = arguments
        .extract_if(.., |argument| argument == "--check")
        .count()
        > 0;
    let [library, file, targets @ ..] = &arguments[..] else {
        bail!(USAGE)
    };
    let llvm = Llvm::load(Path::new(library)).with_context(|| format!("cannot load {library}"))?;
    let table = table(&llvm, targets);
    if check {
        let stored =
            std::fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
        ensure!(stored == table, "{file} differs from what {library} says");
        return Ok(());
    }
    std::fs::write(file, table).with_context(|| format!("cannot write {file}"))
}

fn table(llvm: &Llvm, targets: &[String]) -> String {
    let mut rows = BTreeMap::new();
    let mut generic = true;
    for id in 1..=llvm.intrinsic_id(LAST_INTRINSIC) {
        let name = llvm.intrinsic_name(id, &[])["llvm.".len()..].to_owned();
        generic &= !name.starts_with(FIRST_TARGET);
        if generic
            || targets
                .iter()
                .any(|target| name.split('.').next() == Some(target))
        {
            let (signature, overloads) = signature(llvm, id);
            rows.insert(name, (attributes(llvm, id, overloads), signature));
        }
    }
    let sets = Vec::from_iter(BTreeSet::from_iter(
        rows.values().map(|(attributes, _)| attributes),
    ));
    let set_lines = sets
        .iter()
        .enumerate()
        .map(|(number, set)| format!("#{number:02} {set}"));
    let row_lines = rows.iter().map(|(name, (attributes, signature))| {
        format!(
            "{name} #{:02} {signature}",
            sets.partition_point(|set| *set < attributes)
        )
    });
    let mut lines: Vec<String> = set_lines.chain(row_lines).collect();
    lines.sort();
    lines.iter().fold(HEADER.to_owned(), |table, line| {
        table + line.trim_end() + "\n"
    })
}

/// Instantiates the intrinsic with two sets of telltale types, and sees where they come out.
/// Also returns how many it takes.
fn signature(llvm: &Llvm, id: u32) -> (String, usize) {
    let telltales = |element, lanes: u32| -> Vec<Type> {
        (0..MOST_OVERLOADS)
            .map(|slot| llvm.vector(element, lanes * (2 * slot + 11)))
            .collect()
    };
    let (integers, floats) = (telltales(llvm.int(56), 840), telltales(llvm.double(), 1680));
    let (first, second) = (
        llvm.intrinsic_type(id, &integers),
        llvm.intrinsic_type(id, &floats),
    );
    let mut overloads = 0;
    let mut describe = |(first, second): (Type, Type)| match integers
        .iter()
        .zip(&floats)
        .position(|pair| pair == (&first, &second))
    {
        Some(slot) => {
            overloads = overloads.max(slot + 1);
            format!("${slot}")
        }
        None if first == second => suffix(llvm, first),
        None => "?".to_owned(),
    };
    let mut words: Vec<String> = llvm
        .results(first)
        .into_iter()
        .zip(llvm.results(second))
        .map(&mut describe)
        .collect();
    words.push(":".to_owned());
    words.extend(
        llvm.parameters(first)
            .into_iter()
            .zip(llvm.parameters(second))
            .map(&mut describe),
    );
    words.extend(llvm.is_variadic(first).then(|| "...".to_owned()));
    (words.join(" "), overloads)
}

/// How a type is spelled in the name of an intrinsic.
fn suffix(llvm: &Llvm, ty: Type) -> String {
    const ANY_TYPE: &str = "llvm.is.constant";
    llvm.intrinsic_name(llvm.intrinsic_id(ANY_TYPE), &[ty])[ANY_TYPE.len() + 1..].to_owned()
}

/// LLVM gives attributes only to a well-typed declaration, so this tries each mix of type classes.
fn attributes(llvm: &Llvm, id: u32, overloads: usize) -> String {
    let vector = |element| llvm.vector(element, 840);
    let classes = [
        vector(llvm.int(32)),
        vector(llvm.double()),
        llvm.pointer(),
        vector(llvm.pointer()),
    ];
    let found = (0..classes.len().pow(overloads as u32)).find_map(|mix| {
        let class = |slot: u32| classes[mix / classes.len().pow(slot) % classes.len()];
        let types: Vec<Type> = (0..MOST_OVERLOADS).map(class).collect();
        let declaration = llvm.declaration(id, &types[..overloads]);
        Some(
            declaration
                .lines()
                .find_map(|line| line.strip_prefix("; Function Attrs: "))?
                .to_owned(),
        )
    });
    found.unwrap_or_default()
}
