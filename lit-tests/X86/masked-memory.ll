; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefixes=CHECK,SSE2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mcpu=skylake 2>&1 | FileCheck %s --check-prefixes=CHECK,SKYLAKE
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mcpu=knl 2>&1 | FileCheck %s --check-prefixes=CHECK,KNL
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mcpu=skx -mattr=+cf 2>&1 | FileCheck %s --check-prefixes=CHECK,SKX

; A short mask is padded. Lanes that cannot be masked are tested one by one.
define void @masked(ptr %p, <8 x i1> %v8i1, <3 x i1> %v3i1, <1 x i1> %v1i1, <8 x float> %v8f32) {
  %whole = call <8 x i32> @llvm.masked.load(ptr align 8 %p, <8 x i1> %v8i1, <8 x i32> poison)
  %padded = call <3 x i32> @llvm.masked.load(ptr align 8 %p, <3 x i1> %v3i1, <3 x i32> poison)
  %words = call <8 x i16> @llvm.masked.load(ptr align 8 %p, <8 x i1> %v8i1, <8 x i16> poison)
  %one = call <1 x i32> @llvm.masked.load(ptr align 8 %p, <1 x i1> %v1i1, <1 x i32> poison)
  call void @llvm.masked.store(<8 x float> %v8f32, ptr align 8 %p, <8 x i1> %v8i1)
  ret void
}

; AVX-512 does not gather two lanes, nor four without avx512vl.
define void @indexed(<2 x ptr> %v2p, <2 x i1> %v2i1, <4 x ptr> %v4p, <4 x i1> %v4i1, <8 x ptr> %v8p, <8 x i1> %v8i1, <8 x i32> %v8i32) {
  %two = call <2 x i64> @llvm.masked.gather(<2 x ptr> align 8 %v2p, <2 x i1> %v2i1, <2 x i64> poison)
  %four = call <4 x i32> @llvm.masked.gather(<4 x ptr> align 8 %v4p, <4 x i1> %v4i1, <4 x i32> poison)
  %bytes = call <8 x i8> @llvm.masked.gather(<8 x ptr> align 8 %v8p, <8 x i1> %v8i1, <8 x i8> poison)
  call void @llvm.masked.scatter(<8 x i32> %v8i32, <8 x ptr> align 8 %v8p, <8 x i1> %v8i1)
  ret void
}

; Sixteen 32-bit indices fit one register.
define void @narrow_indices(<16 x i32> %v16i32, ptr %p, <16 x i1> %v16i1) {
  %signed.index = sext <16 x i32> %v16i32 to <16 x i64>
  %signed.pointers = getelementptr i32, ptr %p, <16 x i64> %signed.index
  %signed = call <16 x i32> @llvm.masked.gather(<16 x ptr> align 8 %signed.pointers, <16 x i1> %v16i1, <16 x i32> poison)
  %unsigned.index = zext <16 x i32> %v16i32 to <16 x i64>
  %unsigned.pointers = getelementptr i32, ptr %p, <16 x i64> %unsigned.index
  %unsigned = call <16 x i32> @llvm.masked.gather(<16 x ptr> align 8 %unsigned.pointers, <16 x i1> %v16i1, <16 x i32> poison)
  ret void
}
