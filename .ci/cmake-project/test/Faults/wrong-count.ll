; RUN: count-calls < %s | FileCheck %s
; CHECK: calls: 1
