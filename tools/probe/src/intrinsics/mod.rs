//! Writes `crates/ir/data/intrinsics-N.txt` by asking a real LLVM library about each intrinsic.

mod constraints;
mod llvm;
mod overlay;
mod signature;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::files::store;
use constraints::Prober;
use llvm::Llvm;
use overlay::Rows;
use signature::{Part, Signature};

const HEADER: &str = "\
# Written by `cargo xtask probe intrinsics`, and sorted.
# A line `#N ...` is a set of function attributes. Any other is `name #N results : parameters`.
# $N is the type that gives the name's Nth suffix. Where it first stands, letters may say what it can be: an integer
# (i), a float (f), a pointer (p), a vector of those (I, F, P) or something else (o). All with = have as many lanes.
# A word before $N makes another type of it: its element, its bits as integers, lanes twice as wide or half as wide,
# one in K lanes (partK), each lane split in K (splitK), or its shape with the lanes that the word names.
# ? is some other type that follows from those. The argument for a parameter with ! must be a number.
";
/// LLVM numbers the generic intrinsics first, and then each target's in alphabetical order.
const FIRST_TARGET: &str = "aarch64.";
const LAST_INTRINSIC: &str = "llvm.xcore.zext";

#[derive(Args)]
pub(crate) struct Arguments {
    /// A real libLLVM
    library: PathBuf,
    /// The table to write
    file: PathBuf,
    /// Write nothing, and fail if the file is out of date
    #[arg(long)]
    check: bool,
    /// Write only what differs from these tables, of which each overlays the next
    #[arg(long, num_args = 1.., value_name = "TABLE")]
    overlays: Vec<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let Arguments { library, file, .. } = arguments;
    let llvm = Llvm::load(library).with_context(|| format!("cannot load {}", library.display()))?;
    let newer = overlay::read(&arguments.overlays)?;
    let rows = overlay::differences(measure(&llvm), &newer);
    Ok(store(file, &table(&rows), arguments.check)? || !arguments.check)
}

fn measure(llvm: &Llvm) -> Rows {
    let mut rows = Rows::new();
    let mut generic = true;
    for id in 1..=llvm.intrinsic_id(LAST_INTRINSIC) {
        let name = llvm.intrinsic_name(id, &[])["llvm.".len()..].to_owned();
        generic &= !name.starts_with(FIRST_TARGET);
        rows.insert(name, Some(row(llvm, id, generic)));
    }
    rows
}

fn table(rows: &Rows) -> String {
    let sets = Vec::from_iter(BTreeSet::from_iter(
        rows.values().flatten().map(|(attributes, _)| attributes),
    ));
    let set_lines = sets
        .iter()
        .enumerate()
        .map(|(number, set)| format!("#{number:02} {set}"));
    let row_lines = rows.iter().map(|(name, row)| match row {
        Some((attributes, signature)) => {
            let set = sets.partition_point(|set| *set < attributes);
            format!("{name} #{set:02} {signature}")
        }
        None => name.clone(),
    });
    let mut lines: Vec<String> = set_lines.chain(row_lines).collect();
    lines.sort();
    lines.iter().fold(HEADER.to_owned(), |table, line| {
        table + line.trim_end() + "\n"
    })
}

/// The function attributes and the signature. Only a generic intrinsic is shown to the verifier,
/// whose checks of a target's own depend on more than types.
fn row(llvm: &Llvm, id: u32, is_generic: bool) -> (String, String) {
    let (name, signature) = (&llvm.intrinsic_name(id, &[]), &Signature::of(llvm, id));
    let prober = Prober {
        llvm,
        name,
        id,
        signature,
    };
    let declared = prober.declared();
    let declaration = llvm.declaration(id, &prober.example(&declared));
    let verified = is_generic.then(|| prober.verified(&declared)).flatten();
    let mut constraints = Vec::from_iter(verified.unwrap_or(declared).into_iter().map(Some));
    let mut word = |part: &Part| match *part {
        Part::Fixed(ty) => llvm.suffix(ty),
        Part::Derived(relation, slot) => {
            let relation = relation.name(llvm);
            let constraint = constraints[slot].take_if(|_| relation.is_empty());
            format!(
                "{relation}${slot}{}",
                constraint.map(|it| it.text()).unwrap_or_default()
            )
        }
        Part::Unknown => "?".to_owned(),
    };
    let mut words = Vec::from_iter(signature.results.iter().map(&mut word));
    words.push(":".to_owned());
    for (position, part) in (0..).zip(&signature.parameters) {
        words.push(
            word(part)
                + if llvm.is_immediate(declaration, position) {
                    "!"
                } else {
                    ""
                },
        );
    }
    words.extend(signature.is_variadic.then(|| "...".to_owned()));
    (llvm.function_attributes(declaration), words.join(" "))
}
