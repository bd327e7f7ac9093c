; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefixes=CHECK,SSE2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx2 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx512bw 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX512

; Each shape has its own row, whichever source it reads.
define void @shapes(<8 x i16> %v8i16, <8 x i16> %v8i16.b, <4 x i32> %v4i32, <4 x i32> %v4i32.b, <2 x i32> %v2i32, <2 x i32> %v2i32.b, <4 x i8> %v4i8, <4 x i8> %v4i8.b) {
  %broadcast = shufflevector <8 x i16> %v8i16, <8 x i16> %v8i16.b, <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %splat = shufflevector <8 x i16> %v8i16, <8 x i16> %v8i16.b, <8 x i32> <i32 11, i32 11, i32 11, i32 11, i32 11, i32 11, i32 11, i32 11>
  %reverse = shufflevector <8 x i16> %v8i16, <8 x i16> %v8i16.b, <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %blend = shufflevector <4 x i32> %v4i32, <4 x i32> %v4i32.b, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  %splice = shufflevector <4 x i32> %v4i32, <4 x i32> %v4i32.b, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  %late.splice = shufflevector <2 x i32> %v2i32, <2 x i32> %v2i32.b, <4 x i32> <i32 poison, i32 2, i32 poison, i32 poison>
  %transpose = shufflevector <4 x i32> %v4i32, <4 x i32> %v4i32.b, <4 x i32> <i32 0, i32 4, i32 2, i32 6>
  %short = shufflevector <4 x i8> %v4i8, <4 x i8> %v4i8.b, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %identity = shufflevector <4 x i32> %v4i32, <4 x i32> %v4i32.b, <4 x i32> <i32 4, i32 poison, i32 6, i32 7>
  ret void
}

; Lanes that stay within their 128 bits are cheaper to move.
define void @within_128_bits(<16 x i16> %v16i16, <16 x i16> %v16i16.b, <8 x i16> %v8i16, <8 x i16> %v8i16.b) {
  %within = shufflevector <16 x i16> %v16i16, <16 x i16> %v16i16.b, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  %across = shufflevector <16 x i16> %v16i16, <16 x i16> %v16i16.b, <16 x i32> <i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14, i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %one.lane = shufflevector <8 x i16> %v8i16, <8 x i16> %v8i16.b, <8 x i32> <i32 poison, i32 poison, i32 5, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  ret void
}

; Each half of four floats may come from its own source.
define void @shufps(<4 x float> %v4f32, <4 x float> %v4f32.b, <4 x i32> %v4i32, <4 x i32> %v4i32.b) {
  %halves = shufflevector <4 x float> %v4f32, <4 x float> %v4f32.b, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %mixed = shufflevector <4 x float> %v4f32, <4 x float> %v4f32.b, <4 x i32> <i32 1, i32 7, i32 5, i32 3>
  %integers = shufflevector <4 x i32> %v4i32, <4 x i32> %v4i32.b, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  ret void
}

; Constants fold, and so does a load that is only broadcast.
define void @operands(ptr %p, ptr %p.b) {
  %constants = shufflevector <4 x i32> zeroinitializer, <4 x i32> undef, <4 x i32> <i32 1, i32 7, i32 5, i32 3>
  %alone.load = load <4 x i32>, ptr %p
  %alone = shufflevector <4 x i32> %alone.load, <4 x i32> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %shared.load = load <4 x i32>, ptr %p
  store <4 x i32> %shared.load, ptr %p.b
  %shared = shufflevector <4 x i32> %shared.load, <4 x i32> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  ret void
}

; A long shuffle is priced for each register, by the registers that it reads.
define void @by_register(<8 x i32> %v8i32, <8 x i32> %v8i32.b, <32 x i16> %v32i16, <32 x i16> %v32i16.b, <4 x ptr> %v4p, <4 x ptr> %v4p.b, <12 x i32> %v12i32) {
  %moved = shufflevector <8 x i32> %v8i32, <8 x i32> %v8i32.b, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %three = shufflevector <8 x i32> %v8i32, <8 x i32> %v8i32.b, <8 x i32> <i32 1, i32 6, i32 11, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %five = shufflevector <32 x i16> %v32i16, <32 x i16> %v32i16.b, <32 x i32> <i32 1, i32 59, i32 poison, i32 19, i32 poison, i32 38, i32 47, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %pointers = shufflevector <4 x ptr> %v4p, <4 x ptr> %v4p.b, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %no.mask = call <12 x i32> @llvm.vector.reverse(<12 x i32> %v12i32)
  ret void
}
