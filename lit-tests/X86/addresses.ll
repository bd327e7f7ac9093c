; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-linux 2>&1 | FileCheck %s --check-prefixes=CHECK,LINUX
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-linux -relocation-model=pic 2>&1 | FileCheck %s --check-prefixes=CHECK,PIC
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=i686-linux 2>&1 | FileCheck %s --check-prefixes=CHECK,I686
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-apple-macosx 2>&1 | FileCheck %s --check-prefixes=CHECK,DARWIN
; RUN: opt < %s -passes="print<cost-model>" -cost-kind=all -disable-output -mtriple=x86_64-windows-gnu 2>&1 | FileCheck %s --check-prefixes=CHECK,MINGW

@local = dso_local global i32 0
@defined = global i32 0
@declared = external global i32

; A displacement has 32 bits, and a scale is 1, 2, 4 or 8.
define void @register_base(ptr %p, i64 %i64) {
  %near = getelementptr i8, ptr %p, i64 2147483647
  %far = getelementptr i8, ptr %p, i64 2147483648
  %by8 = getelementptr [8 x i8], ptr %p, i64 %i64
  %by3 = getelementptr [3 x i8], ptr %p, i64 %i64
  ret void
}

; A global that is linked directly is a displacement, and leaves the base register free.
define void @global_base(i64 %i64) {
  %start = getelementptr i8, ptr @local, i64 0
  %near = getelementptr i8, ptr @local, i64 4
  %far = getelementptr i8, ptr @local, i64 16777216
  %by3 = getelementptr [3 x i8], ptr @local, i64 %i64
  %by6 = getelementptr [6 x i8], ptr @local, i64 %i64
  %defined = getelementptr i8, ptr @defined, i64 0
  %declared = getelementptr i8, ptr @declared, i64 0
  ret void
}
