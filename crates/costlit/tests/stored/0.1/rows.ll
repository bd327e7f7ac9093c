; Each cost here is one of costs.rows.
; RUN: opt %s -passes='print<cost-model>' -disable-output -cost-kind=all -mtriple=x86_64 2>&1 | FileCheck %s
define void @rows(<8 x i32> %a, <8 x i16> %b) {
; CHECK: RThru:22 CodeSize:24 Lat:26 SizeLat:28 for: %each
  %each = mul <8 x i32> %a, %a
; CHECK: costs of 21 for: %whole
  %whole = shl <8 x i32> %a, splat (i32 3)
; CHECK: costs of 24 for: %lanes
  %lanes = sdiv <8 x i32> %a, %a
; CHECK: costs of 4 for: %direct
  %direct = call <8 x i32> @llvm.ctpop(<8 x i32> %a)
; CHECK: costs of Invalid for: %none
  %none = sext <8 x i16> %b to <8 x i32>
  ret void
}
