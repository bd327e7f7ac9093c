; ModuleID = 'blend.c'
source_filename = "blend.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @blend(ptr noalias noundef writeonly captures(none) %out, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef readonly captures(none) %weight, i64 noundef %count) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp13 = icmp sgt i64 %count, 0, !dbg !15
  br i1 %cmp13, label %for.body.preheader, label %for.cond.cleanup, !dbg !16

for.body.preheader:                               ; preds = %entry
  %min.iters.check = icmp ult i64 %count, 8, !dbg !17
  br i1 %min.iters.check, label %for.body.preheader17, label %vector.ph, !dbg !17

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %count, 9223372036854775800
  br label %vector.body, !dbg !17

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !18
  %0 = getelementptr inbounds nuw i32, ptr %a, i64 %index, !dbg !19
  %wide.load = load <8 x i32>, ptr %0, align 4, !dbg !19, !tbaa !8
  %1 = getelementptr inbounds nuw i32, ptr %weight, i64 %index, !dbg !20
  %wide.load15 = load <8 x i32>, ptr %1, align 4, !dbg !20, !tbaa !8
  %2 = mul nsw <8 x i32> %wide.load15, %wide.load, !dbg !21
  %3 = getelementptr inbounds nuw i32, ptr %b, i64 %index, !dbg !22
  %wide.load16 = load <8 x i32>, ptr %3, align 4, !dbg !22, !tbaa !8
  %4 = sub nsw <8 x i32> splat (i32 1000), %wide.load15, !dbg !23
  %5 = mul nsw <8 x i32> %wide.load16, %4, !dbg !24
  %6 = add nsw <8 x i32> %5, %2, !dbg !25
  %7 = sdiv <8 x i32> %6, splat (i32 1000), !dbg !26
  %8 = getelementptr inbounds nuw i32, ptr %out, i64 %index, !dbg !27
  store <8 x i32> %7, ptr %8, align 4, !dbg !28, !tbaa !8
  %index.next = add nuw i64 %index, 8, !dbg !18
  %9 = icmp eq i64 %index.next, %n.vec, !dbg !29
  br i1 %9, label %middle.block, label %vector.body, !dbg !29, !llvm.loop !30

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %count, %n.vec, !dbg !29
  br i1 %cmp.n, label %for.cond.cleanup, label %for.body.preheader17, !dbg !29

for.body.preheader17:                             ; preds = %for.body.preheader, %middle.block
  %i.014.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  br label %for.body, !dbg !29

for.cond.cleanup:                                 ; preds = %for.body, %middle.block, %entry
  ret void, !dbg !34

for.body:                                         ; preds = %for.body.preheader17, %for.body
  %i.014 = phi i64 [ %inc, %for.body ], [ %i.014.ph, %for.body.preheader17 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.014, !dbg !19
  %10 = load i32, ptr %arrayidx, align 4, !dbg !19, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %weight, i64 %i.014, !dbg !20
  %11 = load i32, ptr %arrayidx1, align 4, !dbg !20, !tbaa !8
  %mul = mul nsw i32 %11, %10, !dbg !21
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %b, i64 %i.014, !dbg !22
  %12 = load i32, ptr %arrayidx2, align 4, !dbg !22, !tbaa !8
  %sub = sub nsw i32 1000, %11, !dbg !23
  %mul4 = mul nsw i32 %12, %sub, !dbg !24
  %add = add nsw i32 %mul4, %mul, !dbg !25
  %div = sdiv i32 %add, 1000, !dbg !26
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %out, i64 %i.014, !dbg !27
  store i32 %div, ptr %arrayidx5, align 4, !dbg !28, !tbaa !8
  %inc = add nuw nsw i64 %i.014, 1, !dbg !18
  %exitcond.not = icmp eq i64 %inc, %count, !dbg !35
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !29, !llvm.loop !36
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "blend.c", directory: ".", checksumkind: CSK_MD5, checksum: "071f92863cc9b2b9dc85684050b053e0")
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
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 9, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 10, atomRank: 1)
!17 = !DILocation(line: 4, column: 3, scope: !12)
!18 = !DILocation(line: 4, column: 32, scope: !12, atomGroup: 6, atomRank: 2)
!19 = !DILocation(line: 5, column: 17, scope: !12)
!20 = !DILocation(line: 5, column: 24, scope: !12)
!21 = !DILocation(line: 5, column: 22, scope: !12)
!22 = !DILocation(line: 5, column: 36, scope: !12)
!23 = !DILocation(line: 5, column: 49, scope: !12)
!24 = !DILocation(line: 5, column: 41, scope: !12)
!25 = !DILocation(line: 5, column: 34, scope: !12, atomGroup: 4, atomRank: 2)
!26 = !DILocation(line: 6, column: 20, scope: !12, atomGroup: 5, atomRank: 2)
!27 = !DILocation(line: 6, column: 5, scope: !12)
!28 = !DILocation(line: 6, column: 12, scope: !12, atomGroup: 5, atomRank: 1)
!29 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!30 = distinct !{!30, !31, !32, !33}
!31 = !{!"llvm.loop.mustprogress"}
!32 = !{!"llvm.loop.isvectorized", i32 1}
!33 = !{!"llvm.loop.unroll.runtime.disable"}
!34 = !DILocation(line: 8, column: 1, scope: !12, atomGroup: 8, atomRank: 1)
!35 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!36 = distinct !{!36, !31, !33, !32}
