; Each cost here comes from a row of keys.rows, and is what release 0.1 gave.
; RUN: opt < %s -mtriple=x86_64-linux-gnu -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU1
; RUN: opt < %s -mtriple=x86_64-linux-gnu -mattr=+avx -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU2
; RUN: opt < %s -mtriple=x86_64 -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU3
; RUN: opt < %s -mtriple=x86_64-linux-gnu -mattr=+avx512f -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU4
; RUN: opt < %s -mtriple=x86_64-linux-gnu -mattr=+avx512bw -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU5

define void @in_plain(i8 %a90, i8 %a91) {
; CPU1-LABEL: 'in_plain'
; CPU1: Found costs of 20000 for
  %v45 = mul i8 %a90, %a91
  ret void
}

define void @in_blend(<4 x i32> %a34, <4 x i32> %a35) {
; CPU1-LABEL: 'in_blend'
; CPU1: Found costs of 21000 for
  %v18 = shufflevector <4 x i32> %a34, <4 x i32> %a35, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  ret void
}

define void @in_broadcast(<4 x i32> %a30, <4 x i32> %a31) {
; CPU1-LABEL: 'in_broadcast'
; CPU1: Found costs of 22000 for
  %v16 = shufflevector <4 x i32> %a30, <4 x i32> %a31, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  ret void
}

define void @in_const(<4 x i32> %a13) {
; CPU1-LABEL: 'in_const'
; CPU1: Found costs of 23000 for
  %v13 = shl <4 x i32> %a13, <i32 3, i32 5, i32 6, i32 7>
  ret void
}

define void @in_lane_mask(i32 %a16, i32 %a17) {
; CPU1-LABEL: 'in_lane_mask'
; CPU1: Found costs of 24003 for
  %v15 = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %a16, i32 %a17)
  ret void
}

define void @in_mask(<32 x i1> %a5) {
; CPU2-LABEL: 'in_mask'
; CPU2: Found costs of 25000 for
  %v5 = call i1 @llvm.vector.reduce.and.v32i1(<32 x i1> %a5)
  ret void
}

define void @in_memory(ptr %p) {
; CPU3-LABEL: 'in_memory'
; CPU3: Found costs of 26000 for
  %l = load i16, ptr %p
  %r = sext i16 %l to i64
  ret void
}

define void @in_narrow(<2 x i4> %a2) {
; CPU1-LABEL: 'in_narrow'
; CPU1: Found costs of 27000 for
  %v2 = uitofp <2 x i4> %a2 to <2 x double>
  ret void
}

define void @in_neg_pow2(<2 x i32> %a) {
; CPU3-LABEL: 'in_neg_pow2'
; CPU3: Found costs of 28000 for
  %r = xor <2 x i32> %a, <i32 -2, i32 -4>
  ret void
}

define void @in_one_source(<2 x i64> %a0) {
; CPU1-LABEL: 'in_one_source'
; CPU1: Found costs of 29000 for
  %v0 = call <1 x i64> @llvm.vector.extract.v1i64.v2i64(<2 x i64> %a0, i64 1)
  ret void
}

define void @in_ordered(<4 x float> %a) {
; CPU3-LABEL: 'in_ordered'
; CPU3: Found costs of 30000 for
  %r = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %a)
  ret void
}

define void @in_paired(<2 x double> %a37) {
; CPU1-LABEL: 'in_paired'
; CPU1: Found costs of 31000 for
  %v37 = fptrunc <2 x double> %a37 to <2 x float>
  ret void
}

define void @in_pow2(<2 x i32> %a) {
; CPU3-LABEL: 'in_pow2'
; CPU3: Found costs of 32000 for
  %r = xor <2 x i32> %a, <i32 2, i32 4>
  ret void
}

define void @in_replication(<2 x i16> %a) {
; CPU3-LABEL: 'in_replication'
; CPU3: Found costs of 33000 for
  %r = shufflevector <2 x i16> %a, <2 x i16> poison, <4 x i32> <i32 0, i32 0, i32 1, i32 1>
  ret void
}

define void @in_reverse(<8 x i16> %a56, <8 x i16> %a57) {
; CPU1-LABEL: 'in_reverse'
; CPU1: Found costs of 34000 for
  %v29 = shufflevector <8 x i16> %a56, <8 x i16> %a57, <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret void
}

define void @in_rotate(<2 x i64> %a34, <2 x i64> %a35) {
; CPU4-LABEL: 'in_rotate'
; CPU4: Found costs of 35000 for
  %v13 = call <2 x i64> @llvm.fshl.v2i64(<2 x i64> %a34, <2 x i64> %a34, <2 x i64> %a35)
  ret void
}

define void @in_rotate_const(<8 x i16> %a32) {
; CPU5-LABEL: 'in_rotate_const'
; CPU5: Found costs of 36000 for
  %v20 = call <8 x i16> @llvm.fshl.v8i16(<8 x i16> %a32, <8 x i16> %a32, <8 x i16> splat (i16 7))
  ret void
}

define void @in_splice(<2 x i64> %a2, <2 x i64> %a3) {
; CPU1-LABEL: 'in_splice'
; CPU1: Found costs of 37000 for
  %v2 = shufflevector <2 x i64> %a2, <2 x i64> %a3, <2 x i32> <i32 1, i32 2>
  ret void
}

define void @in_two_sources(<4 x i32> %a26, <4 x i32> %a27) {
; CPU1-LABEL: 'in_two_sources'
; CPU1: Found costs of 38000 for
  %v14 = shufflevector <4 x i32> %a26, <4 x i32> %a27, <4 x i32> <i32 3, i32 6, i32 1, i32 4>
  ret void
}

define void @in_two_sources_in_lane(<4 x i64> %a94, <4 x i64> %a95) {
; CPU2-LABEL: 'in_two_sources_in_lane'
; CPU2: Found costs of 39000 for
  %v47 = shufflevector <4 x i64> %a94, <4 x i64> %a95, <4 x i32> <i32 0, i32 4, i32 2, i32 6>
  ret void
}

define void @in_uniform(<2 x i64> %a46, <2 x i64> %a47) {
; CPU1-LABEL: 'in_uniform'
; CPU1: Found costs of 40000 for
  %v23 = shufflevector <2 x i64> %a47, <2 x i64> poison, <2 x i32> zeroinitializer
  %v24 = shl <2 x i64> %a46, %v23
  ret void
}

define void @in_uniform_const(<2 x i64> %a41) {
; CPU1-LABEL: 'in_uniform_const'
; CPU1: Found costs of 41000 for
  %v41 = shl <2 x i64> %a41, splat (i64 7)
  ret void
}

define void @in_uniform_neg_pow2(<2 x i32> %a) {
; CPU3-LABEL: 'in_uniform_neg_pow2'
; CPU3: Found costs of 42000 for
  %r = xor <2 x i32> %a, splat (i32 -4)
  ret void
}

define void @in_uniform_pow2(<2 x i32> %a) {
; CPU3-LABEL: 'in_uniform_pow2'
; CPU3: Found costs of 43000 for
  %r = xor <2 x i32> %a, splat (i32 4)
  ret void
}
