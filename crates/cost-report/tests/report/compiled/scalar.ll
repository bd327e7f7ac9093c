; ModuleID = 'loops.c'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @pointers(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(address) %1, ptr noundef readnone captures(address) %2) local_unnamed_addr #0 {
  %4 = icmp eq ptr %1, %2
  br i1 %4, label %13, label %5

5:                                                ; preds = %3, %5
  %6 = phi ptr [ %11, %5 ], [ %0, %3 ]
  %7 = phi ptr [ %8, %5 ], [ %1, %3 ]
  %8 = getelementptr inbounds nuw i8, ptr %7, i64 4
  %9 = load float, ptr %7, align 4, !tbaa !7
  %10 = fmul float %9, 2.000000e+00
  %11 = getelementptr inbounds nuw i8, ptr %6, i64 4
  store float %10, ptr %6, align 4, !tbaa !7
  %12 = icmp eq ptr %8, %2
  br i1 %12, label %13, label %5, !llvm.loop !9

13:                                               ; preds = %5, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @down(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %2, 0
  br i1 %4, label %5, label %21

5:                                                ; preds = %3
  %6 = and i64 %2, 3
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %18, label %8

8:                                                ; preds = %5, %8
  %9 = phi i64 [ %11, %8 ], [ %2, %5 ]
  %10 = phi i64 [ %16, %8 ], [ 0, %5 ]
  %11 = add nsw i64 %9, -1
  %12 = getelementptr inbounds nuw i32, ptr %1, i64 %11
  %13 = load i32, ptr %12, align 4, !tbaa !3
  %14 = add nsw i32 %13, 1
  %15 = getelementptr inbounds nuw i32, ptr %0, i64 %11
  store i32 %14, ptr %15, align 4, !tbaa !3
  %16 = add i64 %10, 1
  %17 = icmp eq i64 %16, %6
  br i1 %17, label %18, label %8, !llvm.loop !11

18:                                               ; preds = %8, %5
  %19 = phi i64 [ %2, %5 ], [ %11, %8 ]
  %20 = icmp ult i64 %2, 4
  br i1 %20, label %21, label %22

21:                                               ; preds = %18, %22, %3
  ret void

22:                                               ; preds = %18, %22
  %23 = phi i64 [ %39, %22 ], [ %19, %18 ]
  %24 = add nsw i64 %23, -1
  %25 = getelementptr inbounds nuw i32, ptr %1, i64 %24
  %26 = load i32, ptr %25, align 4, !tbaa !3
  %27 = add nsw i32 %26, 1
  %28 = getelementptr inbounds nuw i32, ptr %0, i64 %24
  store i32 %27, ptr %28, align 4, !tbaa !3
  %29 = add nsw i64 %23, -2
  %30 = getelementptr inbounds nuw i32, ptr %1, i64 %29
  %31 = load i32, ptr %30, align 4, !tbaa !3
  %32 = add nsw i32 %31, 1
  %33 = getelementptr inbounds nuw i32, ptr %0, i64 %29
  store i32 %32, ptr %33, align 4, !tbaa !3
  %34 = add nsw i64 %23, -3
  %35 = getelementptr inbounds nuw i32, ptr %1, i64 %34
  %36 = load i32, ptr %35, align 4, !tbaa !3
  %37 = add nsw i32 %36, 1
  %38 = getelementptr inbounds nuw i32, ptr %0, i64 %34
  store i32 %37, ptr %38, align 4, !tbaa !3
  %39 = add nsw i64 %23, -4
  %40 = getelementptr inbounds nuw i32, ptr %1, i64 %39
  %41 = load i32, ptr %40, align 4, !tbaa !3
  %42 = add nsw i32 %41, 1
  %43 = getelementptr inbounds nuw i32, ptr %0, i64 %39
  store i32 %42, ptr %43, align 4, !tbaa !3
  %44 = icmp sgt i64 %23, 4
  br i1 %44, label %22, label %21, !llvm.loop !13
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @pairs(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %2, 0
  br i1 %4, label %5, label %25

5:                                                ; preds = %3
  %6 = add nsw i64 %2, -1
  %7 = lshr i64 %6, 1
  %8 = add nuw i64 %7, 1
  %9 = and i64 %8, 1
  %10 = icmp eq i64 %7, 0
  br i1 %10, label %15, label %11

11:                                               ; preds = %5
  %12 = and i64 %8, -2
  br label %26

13:                                               ; preds = %26
  %14 = icmp eq i64 %9, 0
  br i1 %14, label %25, label %15

15:                                               ; preds = %13, %5
  %16 = phi i64 [ 0, %5 ], [ %44, %13 ]
  %17 = icmp ne i64 %9, 0
  tail call void @llvm.assume(i1 %17)
  %18 = getelementptr inbounds nuw i32, ptr %1, i64 %16
  %19 = load i32, ptr %18, align 4, !tbaa !3
  %20 = getelementptr inbounds nuw i8, ptr %18, i64 4
  %21 = load i32, ptr %20, align 4, !tbaa !3
  %22 = add nsw i32 %21, %19
  %23 = lshr exact i64 %16, 1
  %24 = getelementptr inbounds nuw i32, ptr %0, i64 %23
  store i32 %22, ptr %24, align 4, !tbaa !3
  br label %25

25:                                               ; preds = %15, %13, %3
  ret void

26:                                               ; preds = %26, %11
  %27 = phi i64 [ 0, %11 ], [ %44, %26 ]
  %28 = phi i64 [ 0, %11 ], [ %45, %26 ]
  %29 = getelementptr inbounds nuw i32, ptr %1, i64 %27
  %30 = load i32, ptr %29, align 4, !tbaa !3
  %31 = getelementptr inbounds nuw i8, ptr %29, i64 4
  %32 = load i32, ptr %31, align 4, !tbaa !3
  %33 = add nsw i32 %32, %30
  %34 = lshr exact i64 %27, 1
  %35 = getelementptr inbounds nuw i32, ptr %0, i64 %34
  store i32 %33, ptr %35, align 4, !tbaa !3
  %36 = or disjoint i64 %27, 2
  %37 = getelementptr inbounds nuw i32, ptr %1, i64 %36
  %38 = load i32, ptr %37, align 4, !tbaa !3
  %39 = getelementptr inbounds nuw i8, ptr %37, i64 4
  %40 = load i32, ptr %39, align 4, !tbaa !3
  %41 = add nsw i32 %40, %38
  %42 = lshr exact i64 %36, 1
  %43 = getelementptr inbounds nuw i32, ptr %0, i64 %42
  store i32 %41, ptr %43, align 4, !tbaa !3
  %44 = add nuw nsw i64 %27, 4
  %45 = add nuw nsw i64 %28, 2
  %46 = icmp eq i64 %45, %12
  br i1 %46, label %13, label %26, !llvm.loop !14
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @fields(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  br label %4

3:                                                ; preds = %4
  ret void

4:                                                ; preds = %4, %2
  %5 = phi ptr [ %0, %2 ], [ %28, %4 ]
  %6 = phi i64 [ 0, %2 ], [ %27, %4 ]
  %7 = getelementptr inbounds nuw i8, ptr %1, i64 %6
  %8 = load float, ptr %7, align 4, !tbaa !15
  %9 = load float, ptr %5, align 4, !tbaa !15
  %10 = fadd float %8, %9
  store float %10, ptr %5, align 4, !tbaa !15
  %11 = getelementptr inbounds nuw i8, ptr %7, i64 4
  %12 = load float, ptr %11, align 4, !tbaa !17
  %13 = getelementptr inbounds nuw i8, ptr %5, i64 4
  %14 = load float, ptr %13, align 4, !tbaa !17
  %15 = fadd float %12, %14
  store float %15, ptr %13, align 4, !tbaa !17
  %16 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %17 = getelementptr inbounds nuw i8, ptr %1, i64 %6
  %18 = getelementptr inbounds nuw i8, ptr %17, i64 8
  %19 = load float, ptr %18, align 4, !tbaa !15
  %20 = load float, ptr %16, align 4, !tbaa !15
  %21 = fadd float %19, %20
  store float %21, ptr %16, align 4, !tbaa !15
  %22 = getelementptr inbounds nuw i8, ptr %17, i64 12
  %23 = load float, ptr %22, align 4, !tbaa !17
  %24 = getelementptr inbounds nuw i8, ptr %5, i64 12
  %25 = load float, ptr %24, align 4, !tbaa !17
  %26 = fadd float %23, %25
  store float %26, ptr %24, align 4, !tbaa !17
  %27 = add nuw nsw i64 %6, 16
  %28 = getelementptr inbounds nuw i8, ptr %5, i64 16
  %29 = icmp eq i64 %27, 4096
  br i1 %29, label %3, label %4, !llvm.loop !18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @nest(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %49

6:                                                ; preds = %4
  %7 = zext nneg i32 %3 to i64
  %8 = and i64 %7, 1
  %9 = icmp eq i32 %3, 1
  %10 = and i64 %7, 2147483646
  %11 = icmp eq i64 %8, 0
  %12 = icmp ne i64 %8, 0
  br label %13

13:                                               ; preds = %6, %46
  %14 = phi i64 [ 0, %6 ], [ %47, %46 ]
  %15 = getelementptr inbounds nuw float, ptr %2, i64 %14
  %16 = mul nuw nsw i64 %14, %7
  %17 = getelementptr inbounds nuw float, ptr %1, i64 %16
  br i1 %9, label %38, label %18

18:                                               ; preds = %13, %18
  %19 = phi i64 [ %34, %18 ], [ 0, %13 ]
  %20 = phi i64 [ %35, %18 ], [ 0, %13 ]
  %21 = load float, ptr %15, align 4, !tbaa !7
  %22 = getelementptr inbounds nuw float, ptr %17, i64 %19
  %23 = load float, ptr %22, align 4, !tbaa !7
  %24 = getelementptr inbounds nuw float, ptr %0, i64 %19
  %25 = load float, ptr %24, align 4, !tbaa !7
  %26 = tail call float @llvm.fmuladd.f32(float %21, float %23, float %25)
  store float %26, ptr %24, align 4, !tbaa !7
  %27 = or disjoint i64 %19, 1
  %28 = load float, ptr %15, align 4, !tbaa !7
  %29 = getelementptr inbounds nuw float, ptr %17, i64 %27
  %30 = load float, ptr %29, align 4, !tbaa !7
  %31 = getelementptr inbounds nuw float, ptr %0, i64 %27
  %32 = load float, ptr %31, align 4, !tbaa !7
  %33 = tail call float @llvm.fmuladd.f32(float %28, float %30, float %32)
  store float %33, ptr %31, align 4, !tbaa !7
  %34 = add nuw nsw i64 %19, 2
  %35 = add i64 %20, 2
  %36 = icmp eq i64 %35, %10
  br i1 %36, label %37, label %18, !llvm.loop !19

37:                                               ; preds = %18
  br i1 %11, label %46, label %38

38:                                               ; preds = %37, %13
  %39 = phi i64 [ 0, %13 ], [ %34, %37 ]
  tail call void @llvm.assume(i1 %12)
  %40 = load float, ptr %15, align 4, !tbaa !7
  %41 = getelementptr inbounds nuw float, ptr %17, i64 %39
  %42 = load float, ptr %41, align 4, !tbaa !7
  %43 = getelementptr inbounds nuw float, ptr %0, i64 %39
  %44 = load float, ptr %43, align 4, !tbaa !7
  %45 = tail call float @llvm.fmuladd.f32(float %40, float %42, float %44)
  store float %45, ptr %43, align 4, !tbaa !7
  br label %46

46:                                               ; preds = %37, %38
  %47 = add nuw nsw i64 %14, 1
  %48 = icmp eq i64 %47, %7
  br i1 %48, label %49, label %13, !llvm.loop !20

49:                                               ; preds = %46, %4
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @short_loop(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  br label %4

3:                                                ; preds = %4
  ret void

4:                                                ; preds = %4, %2
  %5 = phi i64 [ 0, %2 ], [ %29, %4 ]
  %6 = getelementptr inbounds nuw float, ptr %1, i64 %5
  %7 = load float, ptr %6, align 4, !tbaa !7
  %8 = getelementptr inbounds nuw float, ptr %0, i64 %5
  %9 = load float, ptr %8, align 4, !tbaa !7
  %10 = fadd float %7, %9
  store float %10, ptr %8, align 4, !tbaa !7
  %11 = or disjoint i64 %5, 1
  %12 = getelementptr inbounds nuw float, ptr %1, i64 %11
  %13 = load float, ptr %12, align 4, !tbaa !7
  %14 = getelementptr inbounds nuw float, ptr %0, i64 %11
  %15 = load float, ptr %14, align 4, !tbaa !7
  %16 = fadd float %13, %15
  store float %16, ptr %14, align 4, !tbaa !7
  %17 = or disjoint i64 %5, 2
  %18 = getelementptr inbounds nuw float, ptr %1, i64 %17
  %19 = load float, ptr %18, align 4, !tbaa !7
  %20 = getelementptr inbounds nuw float, ptr %0, i64 %17
  %21 = load float, ptr %20, align 4, !tbaa !7
  %22 = fadd float %19, %21
  store float %22, ptr %20, align 4, !tbaa !7
  %23 = or disjoint i64 %5, 3
  %24 = getelementptr inbounds nuw float, ptr %1, i64 %23
  %25 = load float, ptr %24, align 4, !tbaa !7
  %26 = getelementptr inbounds nuw float, ptr %0, i64 %23
  %27 = load float, ptr %26, align 4, !tbaa !7
  %28 = fadd float %25, %27
  store float %28, ptr %26, align 4, !tbaa !7
  %29 = add nuw nsw i64 %5, 4
  %30 = icmp eq i64 %29, 64
  br i1 %30, label %3, label %4, !llvm.loop !21
}

; Function Attrs: nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local i32 @list(ptr noundef readonly captures(address_is_null) %0) local_unnamed_addr #2 {
  %2 = icmp eq ptr %0, null
  br i1 %2, label %11, label %3

3:                                                ; preds = %1, %3
  %4 = phi i32 [ %8, %3 ], [ 0, %1 ]
  %5 = phi ptr [ %9, %3 ], [ %0, %1 ]
  %6 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %7 = load i32, ptr %6, align 8, !tbaa !22
  %8 = add nsw i32 %7, %4
  %9 = load ptr, ptr %5, align 8, !tbaa !26
  %10 = icmp eq ptr %9, null
  br i1 %10, label %11, label %3, !llvm.loop !27

11:                                               ; preds = %3, %1
  %12 = phi i32 [ 0, %1 ], [ %8, %3 ]
  ret i32 %12
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "min-legal-vector-width"="0" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1, !2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{!8, !8, i64 0}
!8 = !{!"float", !5, i64 0}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.unroll.disable"}
!13 = distinct !{!13, !10}
!14 = distinct !{!14, !10}
!15 = !{!16, !8, i64 0}
!16 = !{!"", !8, i64 0, !8, i64 4}
!17 = !{!16, !8, i64 4}
!18 = distinct !{!18, !10}
!19 = distinct !{!19, !10}
!20 = distinct !{!20, !10}
!21 = distinct !{!21, !10}
!22 = !{!23, !4, i64 8}
!23 = !{!"Node", !24, i64 0, !4, i64 8}
!24 = !{!"p1 _ZTS4Node", !25, i64 0}
!25 = !{!"any pointer", !5, i64 0}
!26 = !{!23, !24, i64 0}
!27 = distinct !{!27, !10}
