; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefixes=CHECK,SSE2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx2 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx512bw 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX512

; Registers are joined into one, which has a row.
define void @with_rows(<4 x i32> %v4i32, <32 x i32> %v32i32, <4 x i8> %v4i8, <8 x i16> %v8i16, <64 x i1> %v64i1, float %f32, <8 x float> %v8f32) {
  %one = call i32 @llvm.vector.reduce.add(<4 x i32> %v4i32)
  %several = call i32 @llvm.vector.reduce.add(<32 x i32> %v32i32)
  %short = call i8 @llvm.vector.reduce.add(<4 x i8> %v4i8)
  %phminposuw = call i16 @llvm.vector.reduce.umin(<8 x i16> %v8i16)
  %all = call i1 @llvm.vector.reduce.and(<64 x i1> %v64i1)
  %floats = call reassoc float @llvm.vector.reduce.fadd(float %f32, <8 x float> %v8f32)
  ret void
}

; Without a row, a power of two is folded in halves, and any other length is a generic tree.
define void @folded(<16 x i16> %v16i16, <15 x i16> %v15i16, <16 x i8> %v16i8, <8 x i1> %v8i1) {
  %halves = call i16 @llvm.vector.reduce.xor(<16 x i16> %v16i16)
  %tree = call i16 @llvm.vector.reduce.xor(<15 x i16> %v15i16)
  %bytes = call i8 @llvm.vector.reduce.mul(<16 x i8> %v16i8)
  %bools = call i1 @llvm.vector.reduce.xor(<8 x i1> %v8i1)
  %bool.max = call i1 @llvm.vector.reduce.smax(<8 x i1> %v8i1)
  ret void
}

; Order and NaNs make a reduction of floats dearer.
define void @flags(float %f32, <8 x float> %v8f32) {
  %ordered = call float @llvm.vector.reduce.fadd(float %f32, <8 x float> %v8f32)
  %nans = call float @llvm.vector.reduce.fmax(<8 x float> %v8f32)
  %no.nans = call nnan float @llvm.vector.reduce.fmax(<8 x float> %v8f32)
  ret void
}
