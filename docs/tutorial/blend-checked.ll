; ModuleID = 'blend-checked.c'
source_filename = "blend-checked.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @blend(ptr noalias noundef writeonly captures(none) %out, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef readonly captures(none) %weight, i64 noundef %count) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp17 = icmp sgt i64 %count, 0, !dbg !15
  br i1 %cmp17, label %for.body, label %cleanup, !dbg !16

for.body:                                         ; preds = %entry, %if.end
  %i.018 = phi i64 [ %inc, %if.end ], [ 0, %entry ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %weight, i64 %i.018, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !17, !tbaa !8
  %cmp1 = icmp slt i32 %0, 0, !dbg !18
  br i1 %cmp1, label %cleanup, label %if.end, !dbg !19

if.end:                                           ; preds = %for.body
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %a, i64 %i.018, !dbg !20
  %1 = load i32, ptr %arrayidx2, align 4, !dbg !20, !tbaa !8
  %mul = mul nsw i32 %1, %0, !dbg !21
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %b, i64 %i.018, !dbg !22
  %2 = load i32, ptr %arrayidx4, align 4, !dbg !22, !tbaa !8
  %sub = sub nsw i32 1000, %0, !dbg !23
  %mul6 = mul nsw i32 %2, %sub, !dbg !24
  %add = add nsw i32 %mul6, %mul, !dbg !25
  %div = sdiv i32 %add, 1000, !dbg !26
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %out, i64 %i.018, !dbg !27
  store i32 %div, ptr %arrayidx7, align 4, !dbg !28, !tbaa !8
  %inc = add nuw nsw i64 %i.018, 1, !dbg !29
  %exitcond.not = icmp eq i64 %inc, %count, !dbg !30
  br i1 %exitcond.not, label %cleanup, label %for.body, !dbg !31, !llvm.loop !32

cleanup:                                          ; preds = %if.end, %for.body, %entry
  ret void, !dbg !36
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "blend-checked.c", directory: ".", checksumkind: CSK_MD5, checksum: "fa9463d45a80e621c0a328606f32560b")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "blend", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 11, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 12, atomRank: 1)
!17 = !DILocation(line: 4, column: 9, scope: !12)
!18 = !DILocation(line: 4, column: 19, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 4, column: 19, scope: !12, atomGroup: 4, atomRank: 1)
!20 = !DILocation(line: 5, column: 17, scope: !12)
!21 = !DILocation(line: 5, column: 22, scope: !12)
!22 = !DILocation(line: 5, column: 36, scope: !12)
!23 = !DILocation(line: 5, column: 49, scope: !12)
!24 = !DILocation(line: 5, column: 41, scope: !12)
!25 = !DILocation(line: 5, column: 34, scope: !12, atomGroup: 6, atomRank: 2)
!26 = !DILocation(line: 6, column: 20, scope: !12, atomGroup: 7, atomRank: 2)
!27 = !DILocation(line: 6, column: 5, scope: !12)
!28 = !DILocation(line: 6, column: 12, scope: !12, atomGroup: 7, atomRank: 1)
!29 = !DILocation(line: 3, column: 32, scope: !12, atomGroup: 8, atomRank: 2)
!30 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!31 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!32 = distinct !{!32, !33, !34, !35}
!33 = !DILocation(line: 3, column: 3, scope: !12)
!34 = !DILocation(line: 7, column: 3, scope: !12)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !DILocation(line: 8, column: 1, scope: !12, atomGroup: 10, atomRank: 1)
