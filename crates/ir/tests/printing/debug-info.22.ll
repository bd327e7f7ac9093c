define i32 @records(i32 %x) !dbg !10 {
    #dbg_value(i32 %x, !11, !DIExpression(), !12)
    #dbg_value(!DIArgList(i32 %x, i32 %y), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !12)
  %y = add i32 %x, 1, !dbg !13
  ret i32 %y, !dbg !DILocation(line: 3, column: 9, scope: !10)
}

define i32 @inlined(i32 %x) !dbg !20 {
  %y = add i32 %x, 1, !dbg !21
  ret i32 %y, !dbg !22
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a (!1), b.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{!4, null})
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "records", scope: !1, ; a comment (with !99)
                             file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", arg: 1, scope: !10, file: !1, type: !4)
!12 = !DILocation(line: 0, scope: !10)
!13 = !DILocation(line: 3, column: 9, scope: !10)
!20 = distinct !DISubprogram(name: "inlined", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 3, column: 9, scope: !10, inlinedAt: !22)
!22 = distinct !DILocation(line: 7, scope: !20)
