; Where this release's vector rules differ from LLVM 21's under SVE.
; RUN: opt < %s -mtriple=aarch64-linux-gnu -mattr=+sve2 -passes='print<cost-model>' -disable-output 2>&1 | FileCheck %s --check-prefix=SVE
; RUN: opt < %s -mtriple=aarch64-linux-gnu -mattr=+sve2 -cost-kind=code-size -passes='print<cost-model>' -disable-output 2>&1 | FileCheck %s --check-prefix=SIZE

define void @floats(<4 x i64> %v, <4 x float> %f, <vscale x 2 x float> %s) {
  %v0 = sitofp <4 x i64> %v to <4 x float>
  %v2 = call <4 x float> @llvm.minimumnum.v4f32(<4 x float> %f, <4 x float> %f)
  %v3 = call { <vscale x 2 x float>, <vscale x 2 x float> } @llvm.sincos.nxv2f32(<vscale x 2 x float> %s)
  ret void
}

define void @lanes(<4 x i32> %v, <8 x i32> %w, <vscale x 4 x i1> %m, i64 %n) {
  %v0 = extractelement <4 x i32> %v, i32 1
  %v1 = shufflevector <8 x i32> %w, <8 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3>
  %v2 = shufflevector <8 x i32> %w, <8 x i32> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 3, i32 1, i32 0, i32 3, i32 3>
  %v3 = call <vscale x 4 x i1> @llvm.vector.splice.nxv4i1(<vscale x 4 x i1> %m, <vscale x 4 x i1> %m, i32 -1)
  %v4 = call <vscale x 32 x i1> @llvm.get.active.lane.mask.nxv32i1.i64(i64 0, i64 %n)
  ret void
}
