//! Warns of costs that are right by the model and would still mislead.

use costlit_cost_model::{CostKind, Explanation, FunctionModel, Price, Step};
use costlit_ir::{Dialect, Function, Inst, InstId};
use costlit_subtarget::Catalog;

use super::Pricing;
use crate::names;

const INTRINSIC_FEATURES: &str = include_str!("../../data/intrinsic-features.txt");

/// The warnings for one function in one column.
pub(super) fn of<'a>(
    pricing: &'a Pricing<'a>,
    function: Function<'a>,
    model: &FunctionModel,
) -> Vec<String> {
    let (input, mut warnings) = (pricing.input, Vec::new());
    let target = pricing.model.triple().target();
    let catalog = target.and_then(|target| Catalog::get(pricing.settings.release, target));
    let calls = function
        .instructions()
        .filter(|inst| inst.intrinsic().is_some_and(|name| owner(name).is_some()));
    for call in calls {
        if let Some(cause) = catalog.and_then(|catalog| missing_intrinsic(call, model, catalog)) {
            let name = names::readable(&function.name());
            warnings.push(format!(
                "{}: in {}, {cause}",
                input.name,
                name.escape_debug()
            ));
        }
    }
    let release = pricing.settings.release;
    warnings.extend(
        function
            .instructions()
            .filter_map(later_intrinsic)
            .map(|name| {
                format!(
                    "{}: {release} has no {}, and prices it as any other call",
                    input.name,
                    name.escape_debug()
                )
            }),
    );
    let built_in = pricing
        .built_in
        .as_ref()
        .and_then(|model| model.function(function).ok());
    if let Some((built_in, (file, _))) = built_in.zip(input.rows.as_ref()) {
        let hidden =
            |inst: Inst| hidden_row(inst.id(), pricing.column.kind, [model, &built_in], file);
        warnings.extend(function.instructions().filter_map(hidden));
    }
    warnings
}

/// The name of a callee that only later releases know as an intrinsic.
fn later_intrinsic(inst: Inst) -> Option<String> {
    let callee = inst.as_call()?.called_function()?;
    let name = callee.intrinsic().is_none().then(|| callee.name())?;
    let bare = name.strip_prefix("llvm.")?;
    // The intrinsics of targets are not all listed for old releases.
    (owner(bare).is_none() && Dialect::default().has_intrinsic(bare)).then(|| name.to_string())
}

/// The first word of an intrinsic that belongs to one target.
fn owner(intrinsic: &str) -> Option<&str> {
    let (word, _) = intrinsic.split_once('.')?;
    ["x86", "aarch64", "arm", "amdgcn"]
        .contains(&word)
        .then_some(word)
}

/// Says why a CPU cannot run an instruction, if that calls an intrinsic which the CPU lacks.
fn missing_intrinsic(inst: Inst, model: &FunctionModel, catalog: &Catalog) -> Option<String> {
    let name = inst.intrinsic()?;
    let subtarget = model.subtarget()?;
    let own_prefix = match catalog.target().folder() {
        "amdgpu" => "amdgcn",
        folder => folder,
    };
    let lack = if owner(name)? == own_prefix {
        // A release that does not know a feature cannot say who lacks it.
        let lacks = |name| {
            catalog
                .feature(name)
                .map(|feature| !subtarget.features.has(feature))
        };
        let is_lacking = |needs: &&'static str| {
            let mut known = needs.split('|').filter_map(lacks).peekable();
            known.peek().is_some() && known.all(|lacks| lacks)
        };
        let lacking = requirements(name).filter(is_lacking).last()?;
        format!("needs {}", lacking.replace('|', " or "))
    } else {
        "is another target's".to_owned()
    };
    let cpu = Some(&*subtarget.cpu.name).filter(|name| !name.is_empty());
    let cpu = cpu.unwrap_or("the default CPU");
    Some(format!(
        "{cpu} cannot run llvm.{name}, which {lack}; its cost there means nothing"
    ))
}

fn requirements(intrinsic: &str) -> impl Iterator<Item = &'static str> {
    let lines = INTRINSIC_FEATURES
        .lines()
        .filter(|line| !line.starts_with('#'));
    let rules = lines.filter_map(|line| line.split_once(' '));
    rules
        .filter(move |(pattern, _)| fits(pattern, intrinsic))
        .map(|(_, needs)| needs.trim())
}

fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern == name;
    };
    name.strip_prefix(start).is_some_and(|name| {
        (0..=name.len()).any(|skipped| name.get(skipped..).is_some_and(|end| fits(rest, end)))
    })
}

/// Names the user's row that makes an instruction dearer than the built-in rows would.
fn hidden_row(
    inst: InstId,
    kind: CostKind,
    [with_rows, built_in]: [&FunctionModel; 2],
    user_file: &str,
) -> Option<String> {
    let costs = (with_rows.cost(inst, kind), built_in.cost(inst, kind));
    let (Ok(Price::Valid(dear)), Ok(Price::Valid(cheap))) = costs else {
        return None;
    };
    if dear <= cheap {
        return None;
    }
    let explanation = with_rows.explain(inst, kind).ok()?;
    let (line, question) = (first_line_in(user_file, &explanation)?, &explanation.label);
    let cpu = with_rows
        .subtarget()
        .map_or("no target", |subtarget| &subtarget.cpu.name);
    Some(format!(
        "{user_file}:{line}: on {cpu}, this row hides a cheaper built-in cost: `{question}` goes from {cheap} to {dear}"
    ))
}

/// The line of the first row in a calculation that is from this file.
fn first_line_in(wanted: &str, explanation: &Explanation) -> Option<u32> {
    match &explanation.step {
        Step::Data { file, line } => (file == wanted).then_some(*line),
        Step::Sum(terms) => terms.iter().find_map(|term| first_line_in(wanted, term)),
        Step::Times(_, term) => first_line_in(wanted, term),
        _ => None,
    }
}
