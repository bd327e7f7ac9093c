//! Respells generated IR for the releases that have typed pointers.
//!
//! The tools write the newest syntax. This reads no more of it than they write.

mod pointers;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;

use costlit_release::{Behaviour, Release};

pub use pointers::{Bitcast, TypedPointers};
use text::{call_parts, leading_type, vector_parts};

/// Pointers are typed, intrinsics need declarations, and there is no `splat`.
pub const EARLY_SYNTAX: Behaviour = Behaviour::until(Release::Llvm14);
/// The alignment of a masked access is an argument, where the tools write an attribute.
pub const MASKED_ALIGN_ARGUMENT: Behaviour = Behaviour::until(Release::Llvm21);

/// The module, followed by a declaration of each intrinsic if the release needs that.
pub fn declared(release: Release, module: &str) -> Cow<'_, str> {
    if !release.has(EARLY_SYNTAX) {
        return module.into();
    }
    let (mut text, mut missing) = (String::new(), BTreeMap::new());
    for line in module.split_inclusive('\n') {
        match line.starts_with("declare ") {
            true => text += &pointers::to_bytes(line),
            false => text += line,
        }
        if let Some(call) = call_parts(line).filter(|call| call.callee.starts_with("@llvm.")) {
            missing.entry(call.callee).or_insert(call);
        }
    }
    for line in module.lines().filter(|line| line.starts_with("declare ")) {
        missing.retain(|name, _| !line.contains(&format!("{name}(")));
    }
    for (name, call) in missing {
        text += &format!("\ndeclare {} {name}({})", call.result, call.parameters());
    }
    (text + "\n").into()
}

/// An instruction with each `splat (i32 1)` written lane by lane.
pub fn without_splats(instruction: &str) -> String {
    let mut text = instruction.to_owned();
    while let Some(start) = text.find("splat (") {
        let end = start + text[start..].find(')').unwrap_or(0);
        let lane = &text[start + "splat (".len()..end];
        let spelled = spread(&text[..start], lane).unwrap_or_else(|| "undef".to_owned());
        text.replace_range(start..=end, &spelled);
    }
    text
}

/// `lane` in every lane of the last vector type of its kind that `before` names.
fn spread(before: &str, lane: &str) -> Option<String> {
    let element = leading_type(lane);
    let mut types = (before.rmatch_indices('<')).map(|(start, _)| leading_type(&before[start..]));
    let (ty, shape) = types.find_map(|ty| {
        let (shape, of) = vector_parts(ty)?;
        (of == element).then_some((ty, shape))
    })?;
    Some(match shape.parse() {
        Ok(lanes) => format!("<{}>", vec![lane; lanes].join(", ")),
        Err(_) => format!(
            "shufflevector ({ty} insertelement ({ty} poison, {lane}, i32 0), {ty} poison, <{shape} x i32> zeroinitializer)"
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_intrinsic_is_declared_once_and_only_where_that_is_needed() {
        let call =
            "%r = tail call fast { i8, i1 } @llvm.x(<2 x i8*> align 4 %a, metadata !\"x\")\n";
        let module = call.repeat(2);
        assert_eq!(declared(Release::default(), &module), module);
        let added = "\ndeclare { i8, i1 } @llvm.x(<2 x i8*>, metadata)\n";
        assert_eq!(declared(Release::Llvm14, &module), module.clone() + added);
    }

    #[test]
    fn a_splat_takes_its_length_from_its_type() {
        assert_eq!(
            without_splats("add <2 x i8> %a, splat (i8 3)"),
            "add <2 x i8> %a, <i8 3, i8 3>"
        );
    }
}
