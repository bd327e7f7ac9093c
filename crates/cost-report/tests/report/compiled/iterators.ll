; ModuleID = 'iterators.53ec9449411a796f-cgu.0'
source_filename = "iterators.53ec9449411a796f-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable
define noundef float @sum_backwards(ptr noalias noundef nonnull readonly align 4 captures(address) %values.0, i64 noundef range(i64 0, 2305843009213693952) %values.1) unnamed_addr #0 personality ptr @rust_eh_personality !dbg !7 {
start:
  %0 = icmp eq i64 %values.1, 0, !dbg !12
  br i1 %0, label %_ZN4core4iter6traits12double_ended19DoubleEndedIterator5rfold17h995287f26c8ecd7dE.exit, label %bb3.i.preheader, !dbg !53

bb3.i.preheader:                                  ; preds = %start
  %_7.idx = shl nuw nsw i64 %values.1, 2, !dbg !54
  %_7 = getelementptr inbounds nuw i8, ptr %values.0, i64 %_7.idx, !dbg !54
  %1 = add nsw i64 %_7.idx, -4, !dbg !53
  %2 = lshr exact i64 %1, 2, !dbg !53
  %3 = add nuw nsw i64 %2, 1, !dbg !53
  %xtraiter = and i64 %3, 7, !dbg !53
  %4 = and i64 %1, 28, !dbg !53
  %lcmp.mod.not = icmp eq i64 %4, 28, !dbg !53
  br i1 %lcmp.mod.not, label %bb3.i.prol.loopexit, label %bb3.i.prol, !dbg !53

bb3.i.prol:                                       ; preds = %bb3.i.preheader, %bb3.i.prol
  %accum.sroa.0.05.i.prol = phi float [ %_0.i.i.prol, %bb3.i.prol ], [ -0.000000e+00, %bb3.i.preheader ]
  %self.sroa.2.04.i.prol = phi ptr [ %_23.i.i.prol, %bb3.i.prol ], [ %_7, %bb3.i.preheader ]
  %prol.iter = phi i64 [ %prol.iter.next, %bb3.i.prol ], [ 0, %bb3.i.preheader ]
  %_23.i.i.prol = getelementptr inbounds i8, ptr %self.sroa.2.04.i.prol, i64 -4, !dbg !70
  %.val.i.prol = load float, ptr %_23.i.i.prol, align 4, !dbg !82, !noundef !11
  %_0.i.i.prol = fadd float %accum.sroa.0.05.i.prol, %.val.i.prol, !dbg !83
  %prol.iter.next = add i64 %prol.iter, 1, !dbg !53
  %prol.iter.cmp.not = icmp eq i64 %prol.iter.next, %xtraiter, !dbg !53
  br i1 %prol.iter.cmp.not, label %bb3.i.prol.loopexit, label %bb3.i.prol, !dbg !53, !llvm.loop !97

bb3.i.prol.loopexit:                              ; preds = %bb3.i.prol, %bb3.i.preheader
  %_0.i.i.lcssa.unr = phi float [ poison, %bb3.i.preheader ], [ %_0.i.i.prol, %bb3.i.prol ]
  %accum.sroa.0.05.i.unr = phi float [ -0.000000e+00, %bb3.i.preheader ], [ %_0.i.i.prol, %bb3.i.prol ]
  %self.sroa.2.04.i.unr = phi ptr [ %_7, %bb3.i.preheader ], [ %_23.i.i.prol, %bb3.i.prol ]
  %5 = icmp ult i64 %1, 28, !dbg !53
  br i1 %5, label %_ZN4core4iter6traits12double_ended19DoubleEndedIterator5rfold17h995287f26c8ecd7dE.exit, label %bb3.i, !dbg !53

bb3.i:                                            ; preds = %bb3.i.prol.loopexit, %bb3.i
  %accum.sroa.0.05.i = phi float [ %_0.i.i.7, %bb3.i ], [ %accum.sroa.0.05.i.unr, %bb3.i.prol.loopexit ]
  %self.sroa.2.04.i = phi ptr [ %_23.i.i.7, %bb3.i ], [ %self.sroa.2.04.i.unr, %bb3.i.prol.loopexit ]
  %_23.i.i = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -4, !dbg !70
  %.val.i = load float, ptr %_23.i.i, align 4, !dbg !82, !noundef !11
  %_0.i.i = fadd float %accum.sroa.0.05.i, %.val.i, !dbg !83
  %_23.i.i.1 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -8, !dbg !70
  %.val.i.1 = load float, ptr %_23.i.i.1, align 4, !dbg !82, !noundef !11
  %_0.i.i.1 = fadd float %_0.i.i, %.val.i.1, !dbg !83
  %_23.i.i.2 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -12, !dbg !70
  %.val.i.2 = load float, ptr %_23.i.i.2, align 4, !dbg !82, !noundef !11
  %_0.i.i.2 = fadd float %_0.i.i.1, %.val.i.2, !dbg !83
  %_23.i.i.3 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -16, !dbg !70
  %.val.i.3 = load float, ptr %_23.i.i.3, align 4, !dbg !82, !noundef !11
  %_0.i.i.3 = fadd float %_0.i.i.2, %.val.i.3, !dbg !83
  %_23.i.i.4 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -20, !dbg !70
  %.val.i.4 = load float, ptr %_23.i.i.4, align 4, !dbg !82, !noundef !11
  %_0.i.i.4 = fadd float %_0.i.i.3, %.val.i.4, !dbg !83
  %_23.i.i.5 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -24, !dbg !70
  %.val.i.5 = load float, ptr %_23.i.i.5, align 4, !dbg !82, !noundef !11
  %_0.i.i.5 = fadd float %_0.i.i.4, %.val.i.5, !dbg !83
  %_23.i.i.6 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -28, !dbg !70
  %.val.i.6 = load float, ptr %_23.i.i.6, align 4, !dbg !82, !noundef !11
  %_0.i.i.6 = fadd float %_0.i.i.5, %.val.i.6, !dbg !83
  %_23.i.i.7 = getelementptr inbounds i8, ptr %self.sroa.2.04.i, i64 -32, !dbg !70
  %.val.i.7 = load float, ptr %_23.i.i.7, align 4, !dbg !82, !noundef !11
  %_0.i.i.7 = fadd float %_0.i.i.6, %.val.i.7, !dbg !83
  %6 = icmp eq ptr %values.0, %_23.i.i.7, !dbg !12
  br i1 %6, label %_ZN4core4iter6traits12double_ended19DoubleEndedIterator5rfold17h995287f26c8ecd7dE.exit, label %bb3.i, !dbg !53

_ZN4core4iter6traits12double_ended19DoubleEndedIterator5rfold17h995287f26c8ecd7dE.exit: ; preds = %bb3.i.prol.loopexit, %bb3.i, %start
  %accum.sroa.0.0.lcssa.i = phi float [ -0.000000e+00, %start ], [ %_0.i.i.lcssa.unr, %bb3.i.prol.loopexit ], [ %_0.i.i.7, %bb3.i ], !dbg !99
  ret float %accum.sroa.0.0.lcssa.i, !dbg !100
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable
define void @triple(ptr noalias noundef nonnull align 4 captures(address) %values.0, i64 noundef range(i64 0, 2305843009213693952) %values.1) unnamed_addr #1 personality ptr @rust_eh_personality !dbg !101 {
start:
  %_7.idx = shl nuw nsw i64 %values.1, 2, !dbg !102
  %_7 = getelementptr inbounds nuw i8, ptr %values.0, i64 %_7.idx, !dbg !102
  %_141.i = icmp eq i64 %values.1, 0, !dbg !112
  br i1 %_141.i, label %"_ZN94_$LT$core..slice..iter..IterMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8for_each17h0bfe49428f76e8d0E.exit", label %bb11.i.preheader, !dbg !123

bb11.i.preheader:                                 ; preds = %start
  %0 = add nsw i64 %_7.idx, -4, !dbg !123
  %1 = lshr exact i64 %0, 2, !dbg !123
  %2 = add nuw nsw i64 %1, 1, !dbg !123
  %min.iters.check = icmp ult i64 %0, 28, !dbg !123
  br i1 %min.iters.check, label %bb11.i.preheader2, label %vector.ph, !dbg !123

vector.ph:                                        ; preds = %bb11.i.preheader
  %n.vec = and i64 %2, 9223372036854775800
  %3 = shl i64 %n.vec, 2
  %4 = getelementptr i8, ptr %values.0, i64 %3
  br label %vector.body, !dbg !123

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %offset.idx = shl i64 %index, 2
  %next.gep = getelementptr i8, ptr %values.0, i64 %offset.idx
  %5 = getelementptr i8, ptr %next.gep, i64 16, !dbg !124
  %wide.load = load <4 x i32>, ptr %next.gep, align 4, !dbg !124, !alias.scope !128
  %wide.load1 = load <4 x i32>, ptr %5, align 4, !dbg !124, !alias.scope !128
  %6 = mul <4 x i32> %wide.load, splat (i32 3), !dbg !131
  %7 = mul <4 x i32> %wide.load1, splat (i32 3), !dbg !131
  store <4 x i32> %6, ptr %next.gep, align 4, !dbg !137, !alias.scope !128
  store <4 x i32> %7, ptr %5, align 4, !dbg !137, !alias.scope !128
  %index.next = add nuw i64 %index, 8
  %8 = icmp eq i64 %index.next, %n.vec, !dbg !123
  br i1 %8, label %middle.block, label %vector.body, !dbg !123, !llvm.loop !138

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %2, %n.vec, !dbg !123
  br i1 %cmp.n, label %"_ZN94_$LT$core..slice..iter..IterMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8for_each17h0bfe49428f76e8d0E.exit", label %bb11.i.preheader2, !dbg !123

bb11.i.preheader2:                                ; preds = %bb11.i.preheader, %middle.block
  %self.sroa.0.02.i.ph = phi ptr [ %values.0, %bb11.i.preheader ], [ %4, %middle.block ]
  br label %bb11.i, !dbg !123

bb11.i:                                           ; preds = %bb11.i.preheader2, %bb11.i
  %self.sroa.0.02.i = phi ptr [ %_24.i, %bb11.i ], [ %self.sroa.0.02.i.ph, %bb11.i.preheader2 ]
  %_4.i.i = load i32, ptr %self.sroa.0.02.i, align 4, !dbg !124, !alias.scope !128, !noundef !11
  %_3.i.i = mul i32 %_4.i.i, 3, !dbg !131
  store i32 %_3.i.i, ptr %self.sroa.0.02.i, align 4, !dbg !137, !alias.scope !128
  %_24.i = getelementptr inbounds nuw i8, ptr %self.sroa.0.02.i, i64 4, !dbg !141
  %_14.i = icmp eq ptr %_24.i, %_7, !dbg !112
  br i1 %_14.i, label %"_ZN94_$LT$core..slice..iter..IterMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8for_each17h0bfe49428f76e8d0E.exit", label %bb11.i, !dbg !123, !llvm.loop !144

"_ZN94_$LT$core..slice..iter..IterMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8for_each17h0bfe49428f76e8d0E.exit": ; preds = %bb11.i, %middle.block, %start
  ret void, !dbg !145
}

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #2

attributes #0 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "iterators.rs/@/iterators.53ec9449411a796f-cgu.0", directory: ".")
!7 = distinct !DISubprogram(name: "sum_backwards", scope: !9, file: !8, line: 12, type: !10, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "iterators.rs", directory: ".", checksumkind: CSK_MD5, checksum: "24ea51e43bf973aa122ac54f48c24a04")
!9 = !DINamespace(name: "iterators", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 1720, column: 9, scope: !13, inlinedAt: !19)
!13 = distinct !DISubprogram(name: "eq<f32>", linkageName: "_ZN78_$LT$core..ptr..non_null..NonNull$LT$T$GT$$u20$as$u20$core..cmp..PartialEq$GT$2eq17h67c1e20e32d8fc99E", scope: !15, file: !14, line: 1719, type: !10, scopeLine: 1719, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!14 = !DIFile(filename: "library/core/src/ptr/non_null.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "e5222a5160165ba1cd09076ad7a11733")
!15 = !DINamespace(name: "{impl#16}", scope: !16)
!16 = !DINamespace(name: "non_null", scope: !17)
!17 = !DINamespace(name: "ptr", scope: !18)
!18 = !DINamespace(name: "core", scope: null)
!19 = distinct !DILocation(line: 44, column: 20, scope: !20, inlinedAt: !27)
!20 = distinct !DILexicalBlock(scope: !22, file: !21, line: 33, column: 13)
!21 = !DIFile(filename: "library/core/src/slice/iter/macros.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "87d1f0c2746f51593d75ddf4c9271f14")
!22 = distinct !DILexicalBlock(scope: !23, file: !21, line: 25, column: 86)
!23 = distinct !DISubprogram(name: "next_back<f32>", linkageName: "_ZN106_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..double_ended..DoubleEndedIterator$GT$9next_back17hfe3bfddfd15a5b5dE", scope: !24, file: !21, line: 438, type: !10, scopeLine: 438, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!24 = !DINamespace(name: "{impl#172}", scope: !25)
!25 = !DINamespace(name: "iter", scope: !26)
!26 = !DINamespace(name: "slice", scope: !18)
!27 = distinct !DILocation(line: 307, column: 34, scope: !28, inlinedAt: !36)
!28 = distinct !DILexicalBlock(scope: !30, file: !29, line: 307, column: 46)
!29 = !DIFile(filename: "library/core/src/iter/traits/double_ended.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "44f20493a76f1796bc2878d611fe77c6")
!30 = distinct !DILexicalBlock(scope: !31, file: !29, line: 306, column: 9)
!31 = distinct !DISubprogram(name: "rfold<core::slice::iter::Iter<f32>, f32, core::iter::traits::accum::{impl#130}::sum::{closure_env#0}<core::iter::adapters::rev::Rev<core::slice::iter::Iter<f32>>>>", linkageName: "_ZN4core4iter6traits12double_ended19DoubleEndedIterator5rfold17h995287f26c8ecd7dE", scope: !32, file: !29, line: 301, type: !10, scopeLine: 301, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!32 = !DINamespace(name: "DoubleEndedIterator", scope: !33)
!33 = !DINamespace(name: "double_ended", scope: !34)
!34 = !DINamespace(name: "traits", scope: !35)
!35 = !DINamespace(name: "iter", scope: !18)
!36 = distinct !DILocation(line: 83, column: 19, scope: !37, inlinedAt: !42)
!37 = distinct !DISubprogram(name: "fold<core::slice::iter::Iter<f32>, f32, core::iter::traits::accum::{impl#130}::sum::{closure_env#0}<core::iter::adapters::rev::Rev<core::slice::iter::Iter<f32>>>>", linkageName: "_ZN98_$LT$core..iter..adapters..rev..Rev$LT$I$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17hdc129f44d950a95bE", scope: !39, file: !38, line: 79, type: !10, scopeLine: 79, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!38 = !DIFile(filename: "library/core/src/iter/adapters/rev.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "c0b51c2e2801a373cd0b2d2d78a81982")
!39 = !DINamespace(name: "{impl#1}", scope: !40)
!40 = !DINamespace(name: "rev", scope: !41)
!41 = !DINamespace(name: "adapters", scope: !35)
!42 = !DILocation(line: 183, column: 22, scope: !43, inlinedAt: !47)
!43 = distinct !DISubprogram(name: "sum<core::iter::adapters::rev::Rev<core::slice::iter::Iter<f32>>>", linkageName: "_ZN69_$LT$f32$u20$as$u20$core..iter..traits..accum..Sum$LT$$RF$f32$GT$$GT$3sum17h4895e17f40481635E", scope: !45, file: !44, line: 182, type: !10, scopeLine: 182, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!44 = !DIFile(filename: "library/core/src/iter/traits/accum.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "29c702feed2d279674f04740ce9fc327")
!45 = !DINamespace(name: "{impl#130}", scope: !46)
!46 = !DINamespace(name: "accum", scope: !34)
!47 = !DILocation(line: 3658, column: 9, scope: !48, inlinedAt: !52)
!48 = distinct !DISubprogram(name: "sum<core::iter::adapters::rev::Rev<core::slice::iter::Iter<f32>>, f32>", linkageName: "_ZN4core4iter6traits8iterator8Iterator3sum17hb461c81910fa7321E", scope: !50, file: !49, line: 3653, type: !10, scopeLine: 3653, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!49 = !DIFile(filename: "library/core/src/iter/traits/iterator.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "03f316921fc0b2bb7786dd4fa41456f9")
!50 = !DINamespace(name: "Iterator", scope: !51)
!51 = !DINamespace(name: "iterator", scope: !34)
!52 = !DILocation(line: 13, column: 25, scope: !7)
!53 = !DILocation(line: 25, column: 86, scope: !22, inlinedAt: !27)
!54 = !DILocation(line: 961, column: 18, scope: !55, inlinedAt: !59)
!55 = distinct !DISubprogram(name: "add<f32>", linkageName: "_ZN4core3ptr7mut_ptr31_$LT$impl$u20$$BP$mut$u20$T$GT$3add17h7fc59a72d0fc299bE", scope: !57, file: !56, line: 927, type: !10, scopeLine: 927, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!56 = !DIFile(filename: "library/core/src/ptr/mut_ptr.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "7c03c8e0ae695174f7f10881dc49d2cb")
!57 = !DINamespace(name: "{impl#0}", scope: !58)
!58 = !DINamespace(name: "mut_ptr", scope: !17)
!59 = !DILocation(line: 102, column: 78, scope: !60, inlinedAt: !65)
!60 = distinct !DILexicalBlock(scope: !62, file: !61, line: 98, column: 9)
!61 = !DIFile(filename: "library/core/src/slice/iter.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "f33ab2e22fe09095bf73c41c52bd166c")
!62 = distinct !DILexicalBlock(scope: !63, file: !61, line: 97, column: 9)
!63 = distinct !DISubprogram(name: "new<f32>", linkageName: "_ZN4core5slice4iter13Iter$LT$T$GT$3new17hf570a1c7238ce1c7E", scope: !64, file: !61, line: 96, type: !10, scopeLine: 96, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!64 = !DINamespace(name: "Iter", scope: !25)
!65 = !DILocation(line: 1041, column: 9, scope: !66, inlinedAt: !69)
!66 = distinct !DISubprogram(name: "iter<f32>", linkageName: "_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$4iter17hadfc94f11049aac6E", scope: !68, file: !67, line: 1040, type: !10, scopeLine: 1040, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!67 = !DIFile(filename: "library/core/src/slice/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "b606e5d97bff599edd0dcbc6067a14f1")
!68 = !DINamespace(name: "{impl#0}", scope: !26)
!69 = !DILocation(line: 13, column: 12, scope: !7)
!70 = !DILocation(line: 583, column: 28, scope: !71, inlinedAt: !73)
!71 = distinct !DISubprogram(name: "offset<f32>", linkageName: "_ZN4core3ptr8non_null16NonNull$LT$T$GT$6offset17h1bc9f99c48cfb481E", scope: !72, file: !14, line: 575, type: !10, scopeLine: 575, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!72 = !DINamespace(name: "NonNull", scope: !16)
!73 = distinct !DILocation(line: 739, column: 27, scope: !74, inlinedAt: !75)
!74 = distinct !DISubprogram(name: "sub<f32>", linkageName: "_ZN4core3ptr8non_null16NonNull$LT$T$GT$3sub17hbe1bfe74b5d5d5bbE", scope: !72, file: !14, line: 728, type: !10, scopeLine: 728, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!75 = distinct !DILocation(line: 132, column: 36, scope: !76, inlinedAt: !79)
!76 = distinct !DILexicalBlock(scope: !77, file: !21, line: 21, column: 13)
!77 = distinct !DILexicalBlock(scope: !78, file: !21, line: 11, column: 90)
!78 = distinct !DISubprogram(name: "pre_dec_end<f32>", linkageName: "_ZN4core5slice4iter13Iter$LT$T$GT$11pre_dec_end17h06128739c32deed2E", scope: !64, file: !21, line: 119, type: !10, scopeLine: 119, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!79 = distinct !DILocation(line: 84, column: 31, scope: !80, inlinedAt: !81)
!80 = distinct !DISubprogram(name: "next_back_unchecked<f32>", linkageName: "_ZN4core5slice4iter13Iter$LT$T$GT$19next_back_unchecked17h252738fe6e0f4f9fE", scope: !64, file: !21, line: 81, type: !10, scopeLine: 81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!81 = distinct !DILocation(line: 447, column: 35, scope: !23, inlinedAt: !27)
!82 = !DILocation(line: 308, column: 21, scope: !28, inlinedAt: !36)
!83 = !DILocation(line: 105, column: 45, scope: !84, inlinedAt: !89)
!84 = distinct !DISubprogram(name: "add", linkageName: "_RNvXsb_NtNtCsgEmfK2I1SDS_4core3ops5arithfNtB5_3Add3add", scope: !86, file: !85, line: 105, type: !10, scopeLine: 105, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!85 = !DIFile(filename: "library/core/src/ops/arith.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "82a843efd6957c9872d7564e4a5df756")
!86 = !DINamespace(name: "{impl#13}", scope: !87)
!87 = !DINamespace(name: "arith", scope: !88)
!88 = !DINamespace(name: "ops", scope: !18)
!89 = distinct !DILocation(line: 39, column: 17, scope: !90, inlinedAt: !93)
!90 = distinct !DISubprogram(name: "add", linkageName: "_RNvXsS_NtNtCsgEmfK2I1SDS_4core3ops5arithfINtB5_3AddRfE3add", scope: !92, file: !91, line: 38, type: !10, scopeLine: 38, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!91 = !DIFile(filename: "library/core/src/internal_macros.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "9ec673d06a3eb53c47178443a566ec32")
!92 = !DINamespace(name: "{impl#56}", scope: !87)
!93 = distinct !DILocation(line: 186, column: 28, scope: !94, inlinedAt: !96)
!94 = distinct !DISubprogram(name: "{closure#0}<core::iter::adapters::rev::Rev<core::slice::iter::Iter<f32>>>", linkageName: "_ZN69_$LT$f32$u20$as$u20$core..iter..traits..accum..Sum$LT$$RF$f32$GT$$GT$3sum28_$u7b$$u7b$closure$u7d$$u7d$17h67493348fb698bf9E", scope: !95, file: !44, line: 186, type: !10, scopeLine: 186, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!95 = !DINamespace(name: "sum", scope: !45)
!96 = distinct !DILocation(line: 308, column: 21, scope: !28, inlinedAt: !36)
!97 = distinct !{!97, !98}
!98 = !{!"llvm.loop.unroll.disable"}
!99 = !DILocation(line: 0, scope: !31, inlinedAt: !36)
!100 = !DILocation(line: 14, column: 2, scope: !7)
!101 = distinct !DISubprogram(name: "triple", scope: !9, file: !8, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!102 = !DILocation(line: 961, column: 18, scope: !103, inlinedAt: !104)
!103 = distinct !DISubprogram(name: "add<u32>", linkageName: "_ZN4core3ptr7mut_ptr31_$LT$impl$u20$$BP$mut$u20$T$GT$3add17h1856fa3d7f6a72c7E", scope: !57, file: !56, line: 927, type: !10, scopeLine: 927, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!104 = !DILocation(line: 242, column: 82, scope: !105, inlinedAt: !109)
!105 = distinct !DILexicalBlock(scope: !106, file: !61, line: 223, column: 9)
!106 = distinct !DILexicalBlock(scope: !107, file: !61, line: 222, column: 9)
!107 = distinct !DISubprogram(name: "new<u32>", linkageName: "_ZN4core5slice4iter16IterMut$LT$T$GT$3new17h94da29cd8d5760bfE", scope: !108, file: !61, line: 221, type: !10, scopeLine: 221, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!108 = !DINamespace(name: "IterMut", scope: !25)
!109 = !DILocation(line: 1061, column: 9, scope: !110, inlinedAt: !111)
!110 = distinct !DISubprogram(name: "iter_mut<u32>", linkageName: "_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$8iter_mut17h5b5d9a04f75978b1E", scope: !68, file: !67, line: 1060, type: !10, scopeLine: 1060, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!111 = !DILocation(line: 6, column: 12, scope: !101)
!112 = !DILocation(line: 1720, column: 9, scope: !113, inlinedAt: !114)
!113 = distinct !DISubprogram(name: "eq<u32>", linkageName: "_ZN78_$LT$core..ptr..non_null..NonNull$LT$T$GT$$u20$as$u20$core..cmp..PartialEq$GT$2eq17hc831f2feebfeac35E", scope: !15, file: !14, line: 1719, type: !10, scopeLine: 1719, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!114 = distinct !DILocation(line: 180, column: 28, scope: !115, inlinedAt: !119)
!115 = distinct !DILexicalBlock(scope: !116, file: !21, line: 162, column: 17)
!116 = distinct !DILexicalBlock(scope: !117, file: !21, line: 161, column: 17)
!117 = distinct !DISubprogram(name: "next<u32>", linkageName: "_ZN94_$LT$core..slice..iter..IterMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h68548ac65c1b2008E", scope: !118, file: !21, line: 157, type: !10, scopeLine: 157, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!118 = !DINamespace(name: "{impl#179}", scope: !25)
!119 = distinct !DILocation(line: 300, column: 42, scope: !120, inlinedAt: !122)
!120 = distinct !DILexicalBlock(scope: !121, file: !21, line: 300, column: 49)
!121 = distinct !DISubprogram(name: "for_each<u32, iterators::triple::{closure_env#0}>", linkageName: "_ZN94_$LT$core..slice..iter..IterMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8for_each17h0bfe49428f76e8d0E", scope: !118, file: !21, line: 295, type: !10, scopeLine: 295, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!122 = distinct !DILocation(line: 6, column: 23, scope: !101)
!123 = !DILocation(line: 180, column: 28, scope: !115, inlinedAt: !119)
!124 = !DILocation(line: 7, column: 18, scope: !125, inlinedAt: !127)
!125 = distinct !DISubprogram(name: "{closure#0}", linkageName: "_ZN9iterators6triple28_$u7b$$u7b$closure$u7d$$u7d$17ha99e048858f06dc6E", scope: !126, file: !8, line: 6, type: !10, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!126 = !DINamespace(name: "triple", scope: !9)
!127 = distinct !DILocation(line: 301, column: 21, scope: !120, inlinedAt: !122)
!128 = !{!129}
!129 = distinct !{!129, !130, !"_ZN9iterators6triple28_$u7b$$u7b$closure$u7d$$u7d$17ha99e048858f06dc6E: %value"}
!130 = distinct !{!130, !"_ZN9iterators6triple28_$u7b$$u7b$closure$u7d$$u7d$17ha99e048858f06dc6E"}
!131 = !DILocation(line: 2533, column: 13, scope: !132, inlinedAt: !136)
!132 = distinct !DISubprogram(name: "wrapping_mul", linkageName: "_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12wrapping_mul", scope: !134, file: !133, line: 2532, type: !10, scopeLine: 2532, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!133 = !DIFile(filename: "library/core/src/num/uint_macros.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "de2f29a3485fc28d710ba6c3062e6efa")
!134 = !DINamespace(name: "{impl#8}", scope: !135)
!135 = !DINamespace(name: "num", scope: !18)
!136 = distinct !DILocation(line: 7, column: 24, scope: !125, inlinedAt: !127)
!137 = !DILocation(line: 7, column: 9, scope: !125, inlinedAt: !127)
!138 = distinct !{!138, !139, !140}
!139 = !{!"llvm.loop.isvectorized", i32 1}
!140 = !{!"llvm.loop.unroll.runtime.disable"}
!141 = !DILocation(line: 659, column: 28, scope: !142, inlinedAt: !143)
!142 = distinct !DISubprogram(name: "add<u32>", linkageName: "_ZN4core3ptr8non_null16NonNull$LT$T$GT$3add17h5e6c5e57949ccbcaE", scope: !72, file: !14, line: 651, type: !10, scopeLine: 651, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!143 = distinct !DILocation(line: 185, column: 40, scope: !115, inlinedAt: !119)
!144 = distinct !{!144, !140, !139}
!145 = !DILocation(line: 9, column: 2, scope: !101)
