; ModuleID = '<stdin>'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.__va_list_tag = type { i32, i32, ptr, ptr }

@right = dso_local local_unnamed_addr global [64 x i32] zeroinitializer, align 16, !dbg !0
@left = dso_local local_unnamed_addr global [64 x i32] zeroinitializer, align 16, !dbg !34
@dispatch.labels = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@dispatch, %7), ptr blockaddress(@dispatch, %23)], align 16, !dbg !7

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @scale(i32 noundef %0, i32 noundef %1) local_unnamed_addr #0 !dbg !52 {
    #dbg_value(i32 %0, !56, !DIExpression(), !60)
    #dbg_value(i32 %1, !57, !DIExpression(), !60)
    #dbg_value(i32 0, !58, !DIExpression(), !61)
  %3 = icmp sgt i32 %1, 0, !dbg !62
  br i1 %3, label %4, label %27, !dbg !64

4:                                                ; preds = %2
  %5 = sext i32 %0 to i64, !dbg !65
  %6 = zext nneg i32 %1 to i64, !dbg !66
  %7 = getelementptr i32, ptr @right, i64 %5, !dbg !65
  %8 = icmp ult i32 %1, 8, !dbg !65
  br i1 %8, label %25, label %9, !dbg !65

9:                                                ; preds = %4
  %10 = and i64 %6, 2147483640
  br label %11, !dbg !65

11:                                               ; preds = %11, %9
  %12 = phi i64 [ 0, %9 ], [ %21, %11 ], !dbg !67
  %13 = getelementptr i32, ptr %7, i64 %12, !dbg !68
  %14 = getelementptr i8, ptr %13, i64 16, !dbg !68
  %15 = load <4 x i32>, ptr %13, align 4, !dbg !68, !tbaa !48
  %16 = load <4 x i32>, ptr %14, align 4, !dbg !68, !tbaa !48
  %17 = mul nsw <4 x i32> %15, splat (i32 3), !dbg !69
  %18 = mul nsw <4 x i32> %16, splat (i32 3), !dbg !69
  %19 = getelementptr inbounds nuw i32, ptr @left, i64 %12, !dbg !76
  %20 = getelementptr inbounds nuw i8, ptr %19, i64 16, !dbg !77
  store <4 x i32> %17, ptr %19, align 16, !dbg !77, !tbaa !48
  store <4 x i32> %18, ptr %20, align 16, !dbg !77, !tbaa !48
  %21 = add nuw i64 %12, 8, !dbg !67
  %22 = icmp eq i64 %21, %10, !dbg !78
  br i1 %22, label %23, label %11, !dbg !78, !llvm.loop !79

23:                                               ; preds = %11
  %24 = icmp eq i64 %10, %6, !dbg !78
  br i1 %24, label %27, label %25, !dbg !78

25:                                               ; preds = %23, %4
  %26 = phi i64 [ 0, %4 ], [ %10, %23 ]
  br label %28, !dbg !78

27:                                               ; preds = %28, %23, %2
  ret void, !dbg !83

28:                                               ; preds = %28, %25
  %29 = phi i64 [ %34, %28 ], [ %26, %25 ]
    #dbg_value(i64 %29, !58, !DIExpression(), !61)
  %30 = getelementptr i32, ptr %7, i64 %29, !dbg !68
  %31 = load i32, ptr %30, align 4, !dbg !68, !tbaa !48
    #dbg_value(i32 %31, !74, !DIExpression(), !84)
  %32 = mul nsw i32 %31, 3, !dbg !69
  %33 = getelementptr inbounds nuw i32, ptr @left, i64 %29, !dbg !76
  store i32 %32, ptr %33, align 4, !dbg !77, !tbaa !48
  %34 = add nuw nsw i64 %29, 1, !dbg !67
    #dbg_value(i64 %34, !58, !DIExpression(), !61)
  %35 = icmp eq i64 %34, %6, !dbg !66
  br i1 %35, label %27, label %28, !dbg !78, !llvm.loop !85
}

; Function Attrs: nounwind uwtable
define dso_local i32 @dispatch(i32 noundef %0, ...) local_unnamed_addr #1 !dbg !9 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16
    #dbg_value(i32 %0, !14, !DIExpression(), !86)
    #dbg_declare(ptr %2, !15, !DIExpression(), !87)
  call void @llvm.va_start.p0(ptr nonnull %2), !dbg !88
  %3 = and i32 %0, 1, !dbg !89
  %4 = zext nneg i32 %3 to i64, !dbg !90
  %5 = getelementptr inbounds nuw ptr, ptr @dispatch.labels, i64 %4, !dbg !90
  %6 = load ptr, ptr %5, align 8, !dbg !90, !tbaa !91
  indirectbr ptr %6, [label %7, label %23]

7:                                                ; preds = %23, %1
    #dbg_label(!28, !93)
  %8 = load i32, ptr %2, align 16, !dbg !94
  %9 = icmp ult i32 %8, 41, !dbg !94
  br i1 %9, label %10, label %16, !dbg !94

10:                                               ; preds = %7
  %11 = getelementptr inbounds nuw i8, ptr %2, i64 16, !dbg !94
  %12 = load ptr, ptr %11, align 16, !dbg !94
  %13 = zext nneg i32 %8 to i64, !dbg !94
  %14 = getelementptr i8, ptr %12, i64 %13, !dbg !94
  %15 = add nuw nsw i32 %8, 8, !dbg !94
  store i32 %15, ptr %2, align 16, !dbg !94
  br label %20, !dbg !94

16:                                               ; preds = %7
  %17 = getelementptr inbounds nuw i8, ptr %2, i64 8, !dbg !94
  %18 = load ptr, ptr %17, align 8, !dbg !94
  %19 = getelementptr i8, ptr %18, i64 8, !dbg !94
  store ptr %19, ptr %17, align 8, !dbg !94
  br label %20, !dbg !94

20:                                               ; preds = %16, %10
  %21 = phi ptr [ %14, %10 ], [ %18, %16 ], !dbg !94
  %22 = load i32, ptr %21, align 4, !dbg !95, !tbaa !48
  br label %29, !dbg !96

23:                                               ; preds = %1
    #dbg_label(!29, !97)
  callbr void asm sideeffect "", "r,!i,~{dirflag},~{fpsr},~{flags}"(i32 %0) #3
          to label %24 [label %7], !dbg !98, !srcloc !99

24:                                               ; preds = %23
  %25 = sitofp i32 %0 to x86_fp80, !dbg !100
  %26 = fmul x86_fp80 %25, 0xK3FFF8CCCCCCCCCCCCCCD, !dbg !101
  %27 = fcmp ogt x86_fp80 %26, 0xK4001E000000000000000, !dbg !102
  %28 = zext i1 %27 to i32, !dbg !103
  br label %29, !dbg !104

29:                                               ; preds = %24, %20
  %30 = phi i32 [ %22, %20 ], [ %28, %24 ], !dbg !86
  ret i32 %30, !dbg !105
}

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #2

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind willreturn }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!39, !40, !41, !42, !43, !44, !45, !46}
!llvm.ident = !{!47}
!llvm.errno.tbaa = !{!48}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "right", scope: !2, file: !3, line: 2, type: !36, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !6, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "loops.c", directory: "/src", checksumkind: CSK_MD5, checksum: "d36f16b9b0793d529e9258a705e8f3b3")
!4 = !{!5}
!5 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!6 = !{!7, !34, !0}
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "labels", scope: !9, file: !3, line: 11, type: !30, isLocal: true, isDefinition: true)
!9 = distinct !DISubprogram(name: "dispatch", scope: !3, file: !3, line: 10, type: !10, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !13, keyInstructions: true)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, null}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !28, !29}
!14 = !DILocalVariable(name: "op", arg: 1, scope: !9, file: !3, line: 10, type: !12)
!15 = !DILocalVariable(name: "list", scope: !9, file: !3, line: 12, type: !16)
!16 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !3, baseType: !17)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !18, size: 192, elements: !26)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !19)
!19 = !{!20, !22, !23, !25}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !18, file: !3, line: 12, baseType: !21, size: 32)
!21 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !18, file: !3, line: 12, baseType: !21, size: 32, offset: 32)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !18, file: !3, line: 12, baseType: !24, size: 64, offset: 64)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !18, file: !3, line: 12, baseType: !24, size: 64, offset: 128)
!26 = !{!27}
!27 = !DISubrange(count: 1)
!28 = !DILabel(scope: !9, name: "even", file: !3, line: 15, column: 1)
!29 = !DILabel(scope: !9, name: "odd", file: !3, line: 17, column: 1)
!30 = !DICompositeType(tag: DW_TAG_array_type, baseType: !31, size: 128, elements: !32)
!31 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !24)
!32 = !{!33}
!33 = !DISubrange(count: 2)
!34 = !DIGlobalVariableExpression(var: !35, expr: !DIExpression())
!35 = distinct !DIGlobalVariable(name: "left", scope: !2, file: !3, line: 2, type: !36, isLocal: false, isDefinition: true)
!36 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 2048, elements: !37)
!37 = !{!38}
!38 = !DISubrange(count: 64)
!39 = !{i32 7, !"Dwarf Version", i32 5}
!40 = !{i32 2, !"Debug Info Version", i32 3}
!41 = !{i32 1, !"wchar_size", i32 4}
!42 = !{i32 8, !"PIC Level", i32 2}
!43 = !{i32 7, !"PIE Level", i32 2}
!44 = !{i32 7, !"uwtable", i32 2}
!45 = !{i32 1, !"ThinLTO", i32 0}
!46 = !{i32 1, !"EnableSplitLTOUnit", i32 1}
!47 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!48 = !{!49, !49, i64 0}
!49 = !{!"int", !50, i64 0}
!50 = !{!"omnipotent char", !51, i64 0}
!51 = !{!"Simple C/C++ TBAA"}
!52 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 6, type: !53, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !55, keyInstructions: true)
!53 = !DISubroutineType(types: !54)
!54 = !{null, !12, !12}
!55 = !{!56, !57, !58}
!56 = !DILocalVariable(name: "start", arg: 1, scope: !52, file: !3, line: 6, type: !12)
!57 = !DILocalVariable(name: "count", arg: 2, scope: !52, file: !3, line: 6, type: !12)
!58 = !DILocalVariable(name: "i", scope: !59, file: !3, line: 7, type: !12)
!59 = distinct !DILexicalBlock(scope: !52, file: !3, line: 7, column: 3)
!60 = !DILocation(line: 0, scope: !52)
!61 = !DILocation(line: 0, scope: !59)
!62 = !DILocation(line: 7, column: 21, scope: !63, atomGroup: 8, atomRank: 1)
!63 = distinct !DILexicalBlock(scope: !59, file: !3, line: 7, column: 3)
!64 = !DILocation(line: 7, column: 3, scope: !59, atomGroup: 9, atomRank: 1)
!65 = !DILocation(line: 7, column: 3, scope: !59)
!66 = !DILocation(line: 7, column: 21, scope: !63, atomGroup: 2, atomRank: 1)
!67 = !DILocation(line: 7, column: 31, scope: !63, atomGroup: 5, atomRank: 2)
!68 = !DILocation(line: 7, column: 52, scope: !63)
!69 = !DILocation(line: 4, column: 52, scope: !70, inlinedAt: !75, atomGroup: 1, atomRank: 2)
!70 = distinct !DISubprogram(name: "scaled", scope: !3, file: !3, line: 4, type: !71, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !73, keyInstructions: true)
!71 = !DISubroutineType(types: !72)
!72 = !{!12, !12}
!73 = !{!74}
!74 = !DILocalVariable(name: "value", arg: 1, scope: !70, file: !3, line: 4, type: !12)
!75 = distinct !DILocation(line: 7, column: 45, scope: !63)
!76 = !DILocation(line: 7, column: 35, scope: !63)
!77 = !DILocation(line: 7, column: 43, scope: !63, atomGroup: 4, atomRank: 1)
!78 = !DILocation(line: 7, column: 3, scope: !59, atomGroup: 3, atomRank: 1)
!79 = distinct !{!79, !80, !81, !82}
!80 = !{!"llvm.loop.mustprogress"}
!81 = !{!"llvm.loop.isvectorized", i32 1}
!82 = !{!"llvm.loop.unroll.runtime.disable"}
!83 = !DILocation(line: 8, column: 1, scope: !52, atomGroup: 7, atomRank: 1)
!84 = !DILocation(line: 0, scope: !70, inlinedAt: !75)
!85 = distinct !{!85, !80, !82, !81}
!86 = !DILocation(line: 0, scope: !9)
!87 = !DILocation(line: 12, column: 21, scope: !9)
!88 = !DILocation(line: 13, column: 3, scope: !9)
!89 = !DILocation(line: 14, column: 19, scope: !9)
!90 = !DILocation(line: 14, column: 9, scope: !9)
!91 = !{!92, !92, i64 0}
!92 = !{!"any pointer", !50, i64 0}
!93 = !DILocation(line: 15, column: 1, scope: !9)
!94 = !DILocation(line: 16, column: 10, scope: !9)
!95 = !DILocation(line: 16, column: 10, scope: !9, atomGroup: 2, atomRank: 2)
!96 = !DILocation(line: 16, column: 3, scope: !9, atomGroup: 2, atomRank: 1)
!97 = !DILocation(line: 17, column: 1, scope: !9)
!98 = !DILocation(line: 18, column: 3, scope: !9, atomGroup: 3, atomRank: 1)
!99 = !{i64 502}
!100 = !DILocation(line: 19, column: 10, scope: !9)
!101 = !DILocation(line: 19, column: 26, scope: !9)
!102 = !DILocation(line: 19, column: 33, scope: !9, atomGroup: 4, atomRank: 3)
!103 = !DILocation(line: 19, column: 33, scope: !9, atomGroup: 4, atomRank: 2)
!104 = !DILocation(line: 19, column: 3, scope: !9, atomGroup: 4, atomRank: 1)
!105 = !DILocation(line: 20, column: 1, scope: !9, atomGroup: 5, atomRank: 1)

^0 = module: (path: "<stdin>", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "llvm.va_start.p0") ; guid = 1116014281982105379
^2 = gv: (name: "left", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 1762698343970117761
^3 = gv: (name: "scale", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), insts: 37, funcFlags: (readNone: 0, readOnly: 0, noRecurse: 1, returnDoesNotAlias: 0, noInline: 0, alwaysInline: 0, noUnwind: 1, mayThrow: 0, hasUnknownCall: 0, mustBeUnreachable: 0), refs: (^4, ^2)))) ; guid = 2563497542905672716
^4 = gv: (name: "right", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 3802044655112638332
^5 = gv: (name: "dispatch", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), insts: 33, funcFlags: (readNone: 0, readOnly: 0, noRecurse: 0, returnDoesNotAlias: 0, noInline: 0, alwaysInline: 0, noUnwind: 1, mayThrow: 0, hasUnknownCall: 1, mustBeUnreachable: 0), refs: (^6)))) ; guid = 10684185348653899165
^6 = gv: (name: "dispatch.labels", summaries: (variable: (module: ^0, flags: (linkage: internal, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 0, constant: 1)))) ; guid = 18415646283245357103
^7 = flags: 8
^8 = blockcount: 0
