//! The heading: what the costs are for, and who chose it.

use std::fmt::Write;

use super::{BOLD, DIM, TextOptions, printable};
use crate::Report;
use crate::report::{Chosen, Features, Function, Subtarget};

pub(super) fn render(report: &Report, options: &TextOptions) -> String {
    let mut out = String::new();
    let is_numbered = is_numbered(report);
    let mut last_setting = String::new();
    for (index, subtarget) in report.subtargets.iter().enumerate() {
        let setting = setting(report, subtarget);
        if setting != last_setting {
            let _ = writeln!(out, "{setting}");
            last_setting = setting;
        }
        let number = if is_numbered {
            format!("[{}] ", index + 1)
        } else {
            String::new()
        };
        let _ = writeln!(out, "  {number}{}", machine(subtarget));
        for change in &subtarget.features {
            let _ = writeln!(out, "    {}", features(change, options));
        }
    }
    let mut named: Vec<_> = report
        .columns
        .iter()
        .filter(|column| !column.alike.is_empty())
        .collect();
    named.dedup_by_key(|column| &column.cpu);
    for column in named {
        let cpu = column.cpu.as_deref().unwrap_or_default();
        let _ = writeln!(
            out,
            "{BOLD}{cpu}{BOLD:#} also stands for {}",
            column.alike.join(" ")
        );
    }
    out
}

/// Which subtargets a function has, when its columns alone do not say.
pub(super) fn marks(report: &Report, function: &Function) -> String {
    if !is_numbered(report) {
        return String::new();
    }
    let mut indexes = function.subtargets.clone();
    indexes.dedup();
    indexes
        .iter()
        .map(|index| format!("[{}]", index + 1))
        .collect()
}

/// Whether functions differ in their subtargets.
fn is_numbered(report: &Report) -> bool {
    report.functions().next().is_some_and(|(_, function)| {
        (0..report.subtargets.len()).any(|index| !function.subtargets.contains(&index))
    })
}

fn setting(report: &Report, subtarget: &Subtarget) -> String {
    let kind = report.columns[0].kind;
    let has_one_kind = report.columns.iter().all(|column| column.kind == kind);
    let kind = if has_one_kind {
        format!(" {kind}")
    } else {
        String::new()
    };
    let triple = subtarget.triple.as_ref().map_or_else(
        || "no target".to_owned(),
        |triple| with_origin(&printable(&triple.value), triple),
    );
    let rows = subtarget
        .costs
        .as_ref()
        .map(|file| format!(", with the rows of {}", printable(file)));
    let opt = subtarget
        .opt
        .as_ref()
        .map(|opt| format!(", from {}", printable(opt)));
    format!(
        "LLVM {}{kind} costs for {triple}{}",
        subtarget.llvm,
        rows.or(opt).unwrap_or_default()
    )
}

fn machine(subtarget: &Subtarget) -> String {
    let Some(cpu) = &subtarget.cpu else {
        return "These fit no real machine: name one with --target.".to_owned();
    };
    let name = if cpu.value.is_empty() {
        "no CPU".into()
    } else {
        printable(&cpu.value)
    };
    let mut parts = vec![with_origin(&format!("{BOLD}{name}{BOLD:#}"), cpu)];
    let tuning = subtarget
        .tune_cpu
        .iter()
        .filter(|tuning| tuning.value != cpu.value);
    parts.extend(
        tuning
            .map(|tuning| with_origin(&format!("tuned for {}", printable(&tuning.value)), tuning)),
    );
    parts.extend(subtarget.vector_bits.iter().map(|bits| match bits.value {
        0 => with_origin("no vectors", bits),
        width => with_origin(&format!("{width}-bit vectors"), bits),
    }));
    parts.join(", ")
}

fn features(change: &Features, options: &TextOptions) -> String {
    let signed = |sign, names: &[&str]| {
        names
            .iter()
            .map(|name| format!("{sign}{name}"))
            .collect::<Vec<_>>()
    };
    let list = if options.verbose && change.on.len() + change.off.len() > 0 {
        [signed('+', &change.on), signed('-', &change.off)]
            .concat()
            .join(" ")
    } else {
        change.summary.clone()
    };
    format!("{list} {DIM}({}){DIM:#}", change.origin)
}

fn with_origin<Value>(text: &str, chosen: &Chosen<Value>) -> String {
    format!("{text} {DIM}({}){DIM:#}", chosen.origin)
}
