; RUN: tally-calls < %s | FileCheck %s
; CHECK: calls: 1
