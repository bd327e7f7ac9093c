//! The patterns are in the newest release's syntax. This respells their lines for an older one.

use costlit_ir::Dialect;
use costlit_release::Behaviour;
use costlit_release::Release::{self, Llvm18, Llvm19, Llvm21};

use super::case::Case;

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
];

/// None if the case calls an intrinsic that the release does not have.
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
    (!intrinsics.any(is_missing)).then_some(case)
}
