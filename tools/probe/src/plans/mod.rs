//! The questions that each target's rows are measured with.

mod aarch64;
mod amdgpu;
mod arm;
mod common;
mod grid;
mod intrinsics;
mod x86;
mod x86_llvm12;
mod x86_vectors;

use costlit_cost_model::Release;
use costlit_cost_tables::Family;
use costlit_subtarget::Target;

use crate::questions::Questions;

pub(crate) fn questions(target: Target, release: Release, family: Family) -> Questions {
    let plan = match (target, release) {
        (Target::X86, Release::Llvm12) => x86_llvm12::plan,
        (Target::X86, _) => x86::plan,
        (Target::AArch64, _) => aarch64::plan,
        (Target::Arm, _) => arm::plan,
        (Target::AmdGpu, _) => amdgpu::plan,
    };
    let mut questions = Questions::default();
    plan(&mut questions, release, family);
    questions
}
