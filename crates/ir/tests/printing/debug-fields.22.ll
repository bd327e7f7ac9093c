; Constants in the fields of debug nodes, and what makes two nodes equal.
@g = global [4 x i32] zeroinitializer
@"a)b" = global i8 0

define void @constants() {
  fence acquire, !a !0
  fence acquire, !a !1
  fence acquire, !a !2
  fence acquire, !a !3
  fence acquire, !a !4
  fence acquire, !a !5
  ret void, !a !6
}

define void @locations() {
  fence acquire, !llvm.loop !20
  fence acquire, !llvm.loop !21
  fence acquire, !llvm.loop !22
  fence acquire, !llvm.loop !23
  fence acquire, !llvm.loop !24
  fence acquire, !llvm.loop !25
  ret void, !a !9
}

define void @cycles() {
  fence acquire, !a !33
  fence acquire, !a !32
  fence acquire, !a !30
  ret void, !a !31
}

define void @expressions() {
  fence acquire, !a !40
  ret void, !a !41
}

!llvm.module.flags = !{!8}

!0 = !DITemplateValueParameter(name: "p", type: !9, value: ptr getelementptr (i8, ptr @g, i64 4))
!1 = !DITemplateValueParameter(name: "p", type: !9, value: ptr addrspace(1) null)
!2 = !DITemplateValueParameter(name: "p", value: ptr inttoptr (i64 1 to ptr), type: !9)
!3 = !DITemplateValueParameter(name: "p", type: !9, value: { i64, i64 } { i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 8) to i64), i64 0 })
!4 = !DITemplateValueParameter(name: "p", type: !9, value: i64 ptrtoint (ptr @"a)b" to i64))
!5 = !DITemplateValueParameter(name: "p", type: !9, value: ptr getelementptr (i8, ptr @g, i64 4))
!6 = !DITemplateValueParameter(name: "p", type: !9, value: ptr getelementptr (i8,
  ptr @g, i64 8))
!8 = !{i32 2, !"Debug Info Version", i32 3}
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

!10 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !15)
!11 = !DILocation(line: 1, scope: !10)
!12 = !DILocation(scope: !10, column: 0, isImplicitCode: false, line: 1)
!13 = !DILocation(line: 1, scope: !10, isImplicitCode: true)
!14 = !DILocation(line: 1, column: 2, scope: !10)
!15 = distinct !DICompileUnit(language: DW_LANG_C99, file: !16)
!16 = !DIFile(filename: "a.c", directory: "/")
!llvm.dbg.cu = !{!15}
!20 = distinct !{!20, !11}
!21 = distinct !{!21, !12}
!22 = distinct !{!22, !13}
!23 = distinct !{!23, !14}
!24 = distinct !{!24, !17}
!25 = distinct !{!25, !18}
!17 = !DILocation(line: 1, scope: !10, atomGroup: 1, atomRank: 2)
!18 = !DILocation(line: 1, scope: !10, atomRank: 2, atomGroup: 1)

!30 = !{!33, !32}
!31 = !{!33, !32}
!32 = !{!31}
!33 = !{!30}

!40 = !{!42}
!41 = !{!43}
!42 = distinct !DIExpression()
!43 = distinct !DIExpression()
