define i32 @calls(i32 %x) !dbg !10 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !11, metadata !DIExpression(DW_OP_plus_uconst,4)), !dbg !12
  ret i32 %x, !dbg !13
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "calls", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "x", arg: 1, scope: !10)
!12 = !DILocation(line: 0, scope: !10)
!13 = !DILocation(line: 3, scope: !10)
