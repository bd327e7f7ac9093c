; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefixes=CHECK,SSE2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mcpu=sandybridge 2>&1 | FileCheck %s --check-prefixes=CHECK,SNB
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx512bw 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX512

; A vector is accessed in powers of two. An aligned load may read beyond its end.
define void @pieces(ptr %p, <3 x i32> %v3i32) {
  %whole = load <8 x i32>, ptr %p
  %aligned = load <3 x i32>, ptr %p, align 16
  %unaligned = load <3 x i32>, ptr %p, align 4
  %upper = load <6 x float>, ptr %p, align 4
  %bytes = load <3 x i8>, ptr %p, align 1
  %bools = load <9 x i1>, ptr %p, align 1
  %odd = load <4 x i24>, ptr %p
  store <3 x i32> %v3i32, ptr %p, align 16
  ret void
}

; A constant that is no integer is loaded first. One piece of a uniform constant serves for all.
define void @constants(ptr %p) {
  store i32 1, ptr %p
  store float 1.0, ptr %p
  store <4 x i64> splat (i64 1), ptr %p
  store <4 x i64> <i64 1, i64 2, i64 3, i64 4>, ptr %p
  ret void
}

; A store with a variable index takes a second micro-operation.
define void @indexed_stores(ptr %p, i64 %i64, i32 %i32, [2 x i32] %array) {
  %variable.address = getelementptr i32, ptr %p, i64 %i64
  store i32 %i32, ptr %variable.address
  store [2 x i32] %array, ptr %variable.address
  %constant.address = getelementptr i32, ptr %p, i64 3
  store i32 %i32, ptr %constant.address
  ret void
}
