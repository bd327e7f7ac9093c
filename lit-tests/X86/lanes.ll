; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefixes=CHECK,SSE2
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mcpu=slm 2>&1 | FileCheck %s --check-prefixes=CHECK,SLM
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-- -mattr=+avx2 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX2

; A float in the first lane is free. Other lanes take a move, and upper halves one more.
define void @extract(<4 x float> %v4f32, <4 x i32> %v4i32, <8 x i16> %v8i16, <2 x i64> %v2i64, <8 x i32> %v8i32, <2 x ptr> %v2p, <32 x i1> %v32i1, <2 x i128> %v2i128) {
  %float.first = extractelement <4 x float> %v4f32, i32 0
  %float = extractelement <4 x float> %v4f32, i32 1
  %first = extractelement <4 x i32> %v4i32, i32 0
  %word = extractelement <8 x i16> %v8i16, i32 1
  %long = extractelement <2 x i64> %v2i64, i32 1
  %upper = extractelement <8 x i32> %v8i32, i32 5
  %pointer = extractelement <2 x ptr> %v2p, i32 0
  %bool = extractelement <32 x i1> %v32i1, i32 17
  %scalarized = extractelement <2 x i128> %v2i128, i32 1
  ret void
}

; Without pinsr, an insertion is a shuffle of two sources.
define void @insert(<16 x i8> %v16i8, i8 %i8, <4 x i8> %v4i8, <8 x i16> %v8i16, i16 %i16, <4 x float> %v4f32, float %f32, <8 x i32> %v8i32, i32 %i32) {
  %byte = insertelement <16 x i8> %v16i8, i8 %i8, i32 1
  %short = insertelement <4 x i8> %v4i8, i8 %i8, i32 1
  %word = insertelement <8 x i16> %v8i16, i16 %i16, i32 1
  %float.first = insertelement <4 x float> %v4f32, float %f32, i32 0
  %float = insertelement <4 x float> %v4f32, float %f32, i32 1
  %upper = insertelement <8 x i32> %v8i32, i32 %i32, i32 5
  ret void
}

; The first lane of an empty vector needs no merging.
define void @insert_into_poison(float %f32, i32 %i32, ptr %p) {
  %float = insertelement <4 x float> poison, float %f32, i32 0
  %int = insertelement <4 x i32> poison, i32 %i32, i32 0
  %constant = insertelement <4 x i32> poison, i32 7, i32 0
  %first.load = load i32, ptr %p
  %first = insertelement <4 x i32> poison, i32 %first.load, i32 0
  %second.load = load i32, ptr %p
  %second = insertelement <4 x i32> poison, i32 %second.load, i32 1
  ret void
}

; A variable index goes through the stack.
define void @variable_index(<8 x i32> %v8i32, i32 %i32, i32 %i32.b) {
  %extract = extractelement <8 x i32> %v8i32, i32 %i32
  %insert = insertelement <8 x i32> %v8i32, i32 %i32, i32 %i32.b
  ret void
}
