//! The patterns are in the newest release's syntax. This respells their lines for an older one.

use costlit_ir::Dialect;
use costlit_oracle::early::{EARLY_SYNTAX, TypedPointers, without_splats};
use costlit_release::Behaviour;
use costlit_release::Release::{self, Llvm14, Llvm18, Llvm19, Llvm21};

use super::case::{Case, Statement};

/// The start of the names that only look like those of intrinsics.
const MADE_UP: &str = "unheard.";

/// The releases that have no such spelling, the spelling, and the nearest that they have.
#[rustfmt::skip]
const OLDER_SPELLINGS: &[(Behaviour, &str, &str)] = &[
    (Behaviour::until(Llvm21), "@llvm.vector.partial.", "@llvm.experimental.vector.partial."),
    (Behaviour::until(Llvm21), "@llvm.vector.splice.left.", "@llvm.vector.splice."),
    (Behaviour::until(Llvm21), "@llvm.vector.splice.right.", "@llvm.vector.splice."),
    (Behaviour::until(Llvm21), "@llvm.lifetime.start.p0(ptr", "@llvm.lifetime.start.p0(i64 16, ptr"),
    (Behaviour::until(Llvm21), "@llvm.lifetime.end.p0(ptr", "@llvm.lifetime.end.p0(i64 16, ptr"),
    (Behaviour::until(Llvm19), "icmp samesign ", "icmp "),
    (Behaviour::until(Llvm19), "@llvm.stepvector.", "@llvm.experimental.stepvector."),
    (Behaviour::until(Llvm19), "@llvm.lround.v", "@llvm.lrint.v"),
    (Behaviour::until(Llvm19), "\"riscv.vector.tuple\", <vscale x 8 x i8>, 2", "\"aarch64.svcount\""),
    (Behaviour::until(Llvm18), "trunc nuw ", "trunc "),
    (Behaviour::until(Llvm18), "trunc nsw ", "trunc "),
    (Behaviour::until(Llvm18), "uitofp nneg ", "uitofp "),
    (Behaviour::until(Llvm18), "inbounds nuw ", "inbounds "),
    (Behaviour::until(Llvm18), "@llvm.vector.reverse.", "@llvm.experimental.vector.reverse."),
    (Behaviour::until(Llvm18), "@llvm.vector.splice.", "@llvm.experimental.vector.splice."),
    (Behaviour::until(Llvm18), "@llvm.vector.interleave2.", "@llvm.experimental.vector.interleave2."),
    (Behaviour::until(Llvm18), "@llvm.vector.deinterleave2.", "@llvm.experimental.vector.deinterleave2."),
    (Behaviour::until(Llvm14), "or disjoint ", "or "),
    (Behaviour::until(Llvm14), "zext nneg ", "zext "),
    (Behaviour::until(Llvm14), "atomicrmw uinc_wrap ", "atomicrmw umax "),
    (Behaviour::until(Llvm14), "atomicrmw fmax ", "atomicrmw fadd "),
    (Behaviour::until(Llvm14), "@llvm.stacksave.p0(", "@llvm.stacksave("),
    (Behaviour::until(Llvm14), "@llvm.lrint.v", "@llvm.fptosi.sat.v"),
    (Behaviour::until(Llvm14), "@llvm.llrint.v", "@llvm.fptoui.sat.v"),
    (Behaviour::until(Llvm14), "@llvm.vector.extract.", "@llvm.experimental.vector.extract."),
    (Behaviour::until(Llvm14), "@llvm.vector.insert.", "@llvm.experimental.vector.insert."),
    (Behaviour::until(Llvm14), "call ptr @llvm.invariant.start.", "call {}* @llvm.invariant.start."),
];

/// What the releases have nothing like.
const MISSING: &[(Behaviour, &str)] = &[
    (Behaviour::until(Llvm14), "target(\""),
    (Behaviour::until(Llvm14), ".extract.last.active."),
    (Behaviour::until(Llvm14), " x <vscale"),
    (Behaviour::until(Llvm14), "{ <vscale"),
];

/// None if the case has a type or an intrinsic that the release does not.
pub(super) fn respelled(mut case: Case, release: Release) -> Option<Case> {
    for statement in &mut case.body {
        for &(releases, newest, older) in OLDER_SPELLINGS {
            if release.has(releases) && statement.text.contains(newest) {
                statement.text = statement.text.replace(newest, older);
            }
        }
    }
    let is_missing =
        |name: &str| !name.starts_with(MADE_UP) && !Dialect::from(release).has_intrinsic(name);
    let mut intrinsics = (case.body.iter())
        .filter_map(|statement| statement.text.split_once("@llvm.")?.1.split('(').next());
    let is_unspellable = |statement: &Statement| {
        (MISSING.iter()).any(|&(releases, it)| release.has(releases) && statement.text.contains(it))
    };
    if intrinsics.any(is_missing) || case.body.iter().any(is_unspellable) {
        return None;
    }
    Some(match release.has(EARLY_SYNTAX) {
        true => with_typed_pointers(case),
        false => case,
    })
}

fn with_typed_pointers(mut case: Case) -> Case {
    let parameters = case.parameters.iter().map(|(name, ty)| (&**name, &**ty));
    let mut pointers = TypedPointers::new(parameters);
    for Statement { result, text } in std::mem::take(&mut case.body) {
        let named = result.as_ref().map(|(name, ty)| (&**name, &**ty));
        let (casts, text) = pointers.respell(named, &with_cast_global(&without_splats(&text)));
        case.body.extend(casts.into_iter().map(|cast| Statement {
            result: Some((cast.name, cast.ty)),
            text: cast.text,
        }));
        let result = named.map(|(name, ty)| (name.to_owned(), pointers.type_of(name, ty)));
        case.body.push(Statement { result, text });
    }
    for (name, ty) in &mut case.parameters {
        *ty = pointers.type_of(name, ty);
    }
    case
}

/// Every global variable of the prelude has the same type.
fn with_cast_global(text: &str) -> String {
    let global = text.split_once(", ptr @");
    match global.and_then(|(before, rest)| Some((before, rest.split_once(',')?))) {
        Some((before, (name, after))) => {
            format!("{before}, ptr bitcast ([4096 x i32]* @{name} to ptr),{after}")
        }
        None => text.to_owned(),
    }
}
