//! Refuses the mistyped names that `opt` would only warn of, as the costs would mislead.

use costlit_cost_model::{Model, Release, Settings};
use costlit_ir::{Dialect, Function};
use costlit_subtarget::{Catalog, Target, Triple, Warning};

use crate::error::hint;
use crate::{Error, names};

/// What people call an architecture, and what a triple calls it.
const ARCHITECTURES: [(&str, &str); 11] = [
    ("x86_64", "x86_64"),
    ("x86", "x86_64"),
    ("x64", "x86_64"),
    ("i686", "i686"),
    ("aarch64", "aarch64"),
    ("arm64", "arm64"),
    ("armv7", "armv7"),
    ("thumbv7m", "thumbv7m"),
    ("thumbv8.1m.main", "thumbv8.1m.main"),
    ("amdgcn", "amdgcn"),
    ("amdgpu", "amdgcn"),
];

pub(crate) fn example_triple(target: Target) -> &'static str {
    target.descriptor().usual_triple
}

pub(crate) fn target_of(triple: &str) -> Result<Target, Error> {
    let target = Triple::parse(triple)
        .ok()
        .and_then(|triple| triple.target());
    target.ok_or_else(|| {
        let (architecture, rest) = triple.split_at(triple.find('-').unwrap_or(triple.len()));
        let meant = names::nearest(architecture, ARCHITECTURES.iter().map(|&(name, _)| name));
        let meant = ARCHITECTURES.iter().find(|(name, _)| Some(*name) == meant);
        let advice = match meant {
            // `x86-64` is the architecture's other spelling, not a vendor called 64.
            Some((_, name)) => hint(Some(&format!("{name}{}", rest.trim_start_matches("-64")))),
            None => "; `costlit cost --list` shows those that are, and --opt takes any".to_owned(),
        };
        Error::Question(format!("the target '{triple}' is not modelled{advice}"))
    })
}

/// Checks the CPU and the features of a model that has not looked at a function yet.
pub(super) fn flags(file: &str, settings: &Settings, model: &Model) -> Result<(), Error> {
    let Some(target) = model.triple().target() else {
        if settings.cpu.is_none() && settings.features.is_none() {
            return Ok(());
        }
        let owner = settings
            .cpu
            .as_deref()
            .and_then(|cpu| owner_of(cpu, settings));
        let triple = owner.map_or("TRIPLE", example_triple);
        return Err(Error::in_file(
            file,
            format!("the IR names no target; add --target {triple}"),
        ));
    };
    let release = settings.release;
    let Some(warning) = model.take_warnings().into_iter().next() else {
        return Ok(());
    };
    let advice = |list: &str| match warning.suggestion() {
        None => format!(
            "; see `costlit cost --list {list} --target {}`",
            model.triple()
        ),
        suggestion => hint(suggestion),
    };
    Err(Error::Question(match &warning {
        Warning::UnknownCpu { name, .. } => {
            let advice = owner_of(name, settings).map_or_else(
                || advice("cpus"),
                |owner| {
                    format!(
                        "; it is {owner}'s, so add --target {}",
                        example_triple(owner)
                    )
                },
            );
            format!("{target} has no CPU '{name}' in {release}{advice}")
        }
        Warning::UnknownFeature { name, .. } => {
            format!(
                "{target} has no feature '{name}' in {release}{}",
                advice("features")
            )
        }
        other => other.to_string(),
    }))
}

/// Checks that a release has all the instructions of a function, if a later one has read that.
pub(super) fn instructions(file: &str, release: Release, function: Function) -> Result<(), Error> {
    let dialect = Dialect::from(release);
    if function.module().dialect() == dialect {
        return Ok(());
    }
    let Some(inst) = function
        .instructions()
        .find(|&inst| !dialect.has_instruction(inst))
    else {
        return Ok(());
    };
    let name = inst.intrinsic().map_or_else(
        || inst.opcode().name().to_owned(),
        |name| format!("llvm.{name}"),
    );
    Err(Error::in_file(
        &format!("{file}:{}", inst.line()),
        format!(
            "{release} has no `{name}`, so it cannot price '{}'; --function chooses others",
            names::readable(&function.name()).escape_debug()
        ),
    ))
}

/// The target that has a CPU of this name.
fn owner_of(cpu: &str, settings: &Settings) -> Option<Target> {
    Catalog::all(settings.release)
        .find(|catalog| catalog.cpus().any(|known| known == cpu))
        .map(Catalog::target)
}
