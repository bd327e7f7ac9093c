; Each cost here comes from a row of keys.rows, and is what release 0.1 gave.
; RUN: opt < %s -mtriple=amdgcn-amd-amdhsa -mcpu=bonaire -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU1

define void @in_plain(i64 %a6, i64 %a7) {
; CPU1-LABEL: 'in_plain'
; CPU1: Found costs of 10000 for
  %v3 = and i64 %a6, %a7
  ret void
}

define void @in_lane_mask(i8 %a40, i8 %a41) {
; CPU1-LABEL: 'in_lane_mask'
; CPU1: Found costs of 11004 for
  %v20 = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 %a40, i8 %a41)
  ret void
}

define void @in_memory(ptr %a68) {
; CPU1-LABEL: 'in_memory'
; CPU1: Found costs of 12000 for
  %v96 = load <2 x i8>, ptr %a68
  %v97 = zext <2 x i8> %v96 to <2 x i16>
  ret void
}

define void @in_vector(<2 x i9> %a33) {
; CPU1-LABEL: 'in_vector'
; CPU1: Found costs of 13000 for
  %v33 = sext <2 x i9> %a33 to <2 x i32>
  ret void
}
