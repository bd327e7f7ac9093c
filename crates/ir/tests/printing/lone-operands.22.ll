; As an argument, a tuple of one constant or of a null is not itself.
@g = global i8 0

define void @f() {
  call i1 @llvm.type.test(ptr null, metadata !0), !a !0
  call i1 @llvm.type.test(ptr null, metadata !1), !a !1
  call i1 @llvm.type.test(ptr null, metadata !2), !a !3
  call i1 @llvm.type.test(ptr null, metadata !4)
  call i1 @llvm.type.test(ptr null, metadata !5)
  call i1 @llvm.type.test(ptr null, metadata !{ptr @g})
  call i1 @llvm.type.test(ptr null, metadata !{!"text"})
  ret void
}

!0 = !{i32 1}
!1 = !{null}
!2 = !{!0}
!3 = !{}
!4 = distinct !{i32 2}
!5 = distinct !{null}
