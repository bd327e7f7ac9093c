; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefixes=CHECK,SSE2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx2 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx512vbmi 2>&1 | FileCheck %s --check-prefixes=CHECK,VBMI

; An aligned subvector is a move. Any other is a permutation.
define void @extract(<8 x i32> %v8i32, <8 x i32> %v8i32.b, <16 x i8> %v16i8, <16 x i8> %v16i8.b, <8 x double> %v8f64, <8 x double> %v8f64.b) {
  %first = shufflevector <8 x i32> %v8i32, <8 x i32> %v8i32.b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %upper = shufflevector <8 x i32> %v8i32, <8 x i32> %v8i32.b, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %pair = shufflevector <8 x i32> %v8i32, <8 x i32> %v8i32.b, <2 x i32> <i32 6, i32 7>
  %bytes = shufflevector <16 x i8> %v16i8, <16 x i8> %v16i8.b, <2 x i32> <i32 2, i32 3>
  %unaligned = shufflevector <16 x i8> %v16i8, <16 x i8> %v16i8.b, <2 x i32> <i32 1, i32 2>
  %leading.lane.moves.up = shufflevector <8 x double> %v8f64, <8 x double> %v8f64.b, <4 x i32> <i32 poison, i32 0, i32 2, i32 3>
  ret void
}

; Whole registers are replaced for nothing, and the start of one is blended.
define void @insert(<4 x i32> %v4i32, <4 x i32> %v4i32.b, <8 x i32> %v8i32, <8 x i32> %v8i32.b, <8 x i16> %v8i16, <8 x i16> %v8i16.b, <4 x float> %v4f32, <4 x float> %v4f32.b, <8 x i24> %v8i24, <8 x i24> %v8i24.b) {
  %concatenate = shufflevector <4 x i32> %v4i32, <4 x i32> %v4i32.b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %upper = shufflevector <8 x i32> %v8i32, <8 x i32> %v8i32.b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 9, i32 10, i32 11>
  %start = shufflevector <8 x i16> %v8i16, <8 x i16> %v8i16.b, <8 x i32> <i32 8, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %unaligned = shufflevector <8 x i16> %v8i16, <8 x i16> %v8i16.b, <8 x i32> <i32 0, i32 8, i32 9, i32 3, i32 4, i32 5, i32 6, i32 7>
  %float = shufflevector <4 x float> %v4f32, <4 x float> %v4f32.b, <4 x i32> <i32 4, i32 1, i32 2, i32 3>
  %by.lanes = shufflevector <8 x i24> %v8i24, <8 x i24> %v8i24.b, <8 x i32> <i32 0, i32 8, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret void
}

; AVX-512 permutes once for each register that is used. Before it, each lane moves alone.
define void @replicate(<4 x i32> %v4i32, <4 x i64> %v4i64, <4 x i1> %v4i1, <4 x float> %v4f32) {
  %dwords = shufflevector <4 x i32> %v4i32, <4 x i32> poison, <12 x i32> <i32 0, i32 0, i32 0, i32 1, i32 1, i32 1, i32 2, i32 2, i32 2, i32 3, i32 3, i32 3>
  %partly = shufflevector <4 x i64> %v4i64, <4 x i64> poison, <12 x i32> <i32 0, i32 0, i32 0, i32 1, i32 1, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %bools = shufflevector <4 x i1> %v4i1, <4 x i1> poison, <8 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3>
  %floats = shufflevector <4 x float> %v4f32, <4 x float> poison, <8 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3>
  ret void
}
