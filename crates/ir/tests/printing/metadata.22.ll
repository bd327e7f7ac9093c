@g = global i32 0, !note !20

define void @order_and_merging(ptr %p) !note !21 {
  %a = load i32, ptr %p, !mine !{}, !range !{i32 0, i32 5}, !tbaa !10
  %b = load i32, ptr %p, !range !12, !note !20
  %c = load i32, ptr %p, !tbaa !13, !mine !14
  br label %loop, !llvm.loop !15
loop:
  ret void, !mine !16
}

define void @numbers_restart(ptr %p) {
  %a = load i32, ptr %p, !range !12
  call void @llvm.experimental.noalias.scope.decl(metadata !30), !mine !12
  %b = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret void, !noalias !30
}

define void @unversioned_debug_info_goes() !dbg !40 {
  br label %a, !dbg !41, !llvm.loop !42
a:
  ret void, !llvm.loop !43
}

!named = !{!22}
!10 = !{!"int", !11}
!11 = !{!"root"}
!12 = !{i32 0, i32 5}
!13 = !{!"constant int", !11, i64 1}
!14 = distinct !{}
!15 = !{!15, !{!"llvm.loop.mustprogress"}}
!16 = !{null, !14}
!20 = !{!"global"}
!21 = !{!"function"}
!22 = !{!"named"}
!30 = !{!31}
!31 = distinct !{!31, !32}
!32 = distinct !{!32}
!40 = distinct !DISubprogram(name: "f")
!41 = !DILocation(line: 1, scope: !40)
!42 = distinct !{!42, !41}
!43 = distinct !{!43, !41, !22}
