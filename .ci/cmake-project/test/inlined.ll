; RUN: tally-calls < %s | FileCheck %s --check-prefix=BEFORE
; RUN: opt -S -passes=inline %s | tally-calls | FileCheck %s --check-prefix=AFTER
; BEFORE: calls: 1
; AFTER: calls: 0

define internal void @callee() {
  ret void
}

define void @caller() {
  call void @callee()
  ret void
}
