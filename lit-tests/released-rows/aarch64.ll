; Each cost here comes from a row of keys.rows, and is what release 0.1 gave.
; RUN: opt < %s -mtriple=aarch64 -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU1

define void @in_plain(<1 x i1> %a32, <1 x i1> %a33) {
; CPU1-LABEL: 'in_plain'
; CPU1: Found costs of 1000 for
  %v16 = udiv <1 x i1> %a32, %a33
  ret void
}

define void @in_broadcast(<2 x i8> %a0) {
; CPU1-LABEL: 'in_broadcast'
; CPU1: Found costs of 2000 for
  %v0 = shufflevector <2 x i8> %a0, <2 x i8> poison, <2 x i32> zeroinitializer
  ret void
}

define void @in_compared(<2 x i8> %a60, <2 x i8> %a61) {
; CPU1-LABEL: 'in_compared'
; CPU1: Found costs of 3000 for
  %v20 = icmp sgt <2 x i8> %a60, %a61
  %v21 = select <2 x i1> %v20, <2 x i8> %a60, <2 x i8> %a61
  ret void
}

define void @in_funnel_const(<2 x i8> %a24, <2 x i8> %a25) {
; CPU1-LABEL: 'in_funnel_const'
; CPU1: Found costs of 4000 for
  %v12 = call <2 x i8> @llvm.fshl.v2i8(<2 x i8> %a24, <2 x i8> %a25, <2 x i8> splat (i8 7))
  ret void
}

define void @in_in_scalars(<2 x i128> %a1) {
; CPU1-LABEL: 'in_in_scalars'
; CPU1: Found costs of 5000 for
  %v1 = call <2 x i128> @llvm.ctlz.v2i128(<2 x i128> %a1, i1 false)
  ret void
}

define void @in_lane_mask(i8 %a49, i8 %a50) {
; CPU1-LABEL: 'in_lane_mask'
; CPU1: Found costs of 6001 for
  %v49 = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 %a49, i8 %a50)
  ret void
}

define void @in_one_source(<4 x i8> %a50, <4 x i8> %a51) {
; CPU1-LABEL: 'in_one_source'
; CPU1: Found costs of 7000 for
  %v25 = shufflevector <4 x i8> %a50, <4 x i8> %a51, <4 x i32> <i32 2, i32 1, i32 1, i32 0>
  ret void
}

define void @in_reverse(<2 x float> %a19) {
; CPU1-LABEL: 'in_reverse'
; CPU1: Found costs of 8000 for
  %v19 = call <2 x float> @llvm.vector.reverse.v2f32(<2 x float> %a19)
  ret void
}

define void @in_rotate(i32 %a28, i32 %a29) {
; CPU1-LABEL: 'in_rotate'
; CPU1: Found costs of 9000 for
  %v10 = call i32 @llvm.fshl.i32(i32 %a28, i32 %a28, i32 %a29)
  ret void
}
