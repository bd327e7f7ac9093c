; Each cost here comes from a row of keys.rows, and is what release 0.1 gave.
; RUN: opt < %s -mtriple=armv7a-none-eabi -mcpu=cortex-a8 -passes='print<cost-model>' -cost-kind=all -disable-output 2>&1 | FileCheck %s --check-prefix=CPU1

define void @in_plain(<2 x i64> %a48, <2 x i64> %a49) {
; CPU1-LABEL: 'in_plain'
; CPU1: Found costs of 14000 for
  %v24 = shl <2 x i64> %a48, %a49
  ret void
}

define void @in_blend(<4 x i8> %a86, <4 x i8> %a87) {
; CPU1-LABEL: 'in_blend'
; CPU1: Found costs of 15000 for
  %v43 = shufflevector <4 x i8> %a86, <4 x i8> %a87, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  ret void
}

define void @in_broadcast(<2 x i8> %a0, <2 x i8> %a1) {
; CPU1-LABEL: 'in_broadcast'
; CPU1: Found costs of 16000 for
  %v0 = shufflevector <2 x i8> %a0, <2 x i8> %a1, <2 x i32> <i32 0, i32 0>
  ret void
}

define void @in_memory(ptr %a27) {
; CPU1-LABEL: 'in_memory'
; CPU1: Found costs of 17000 for
  %v42 = load <2 x i8>, ptr %a27
  %v43 = zext <2 x i8> %v42 to <2 x i64>
  ret void
}

define void @in_neon(<2 x i8> %a42, <2 x i8> %a43) {
; CPU1-LABEL: 'in_neon'
; CPU1: Found costs of 18000 for
  %v21 = shl <2 x i8> %a42, %a43
  ret void
}

define void @in_reverse(<4 x i32> %a6, <4 x i32> %a7) {
; CPU1-LABEL: 'in_reverse'
; CPU1: Found costs of 19000 for
  %v3 = shufflevector <4 x i32> %a6, <4 x i32> %a7, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret void
}
