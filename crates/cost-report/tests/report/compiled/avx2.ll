; ModuleID = 'loops.c'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @pointers(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(address) %1, ptr noundef readnone captures(address) %2) local_unnamed_addr #0 {
  %4 = icmp eq ptr %1, %2
  br i1 %4, label %78, label %5

5:                                                ; preds = %3
  %6 = ptrtoint ptr %2 to i64
  %7 = ptrtoint ptr %1 to i64
  %8 = add i64 %6, -4
  %9 = sub i64 %8, %7
  %10 = lshr i64 %9, 2
  %11 = add nuw nsw i64 %10, 1
  %12 = icmp ult i64 %9, 12
  br i1 %12, label %67, label %13

13:                                               ; preds = %5
  %14 = icmp ult i64 %9, 124
  br i1 %14, label %48, label %15

15:                                               ; preds = %13
  %16 = and i64 %11, 28
  %17 = and i64 %11, 9223372036854775776
  br label %18

18:                                               ; preds = %18, %15
  %19 = phi i64 [ 0, %15 ], [ %38, %18 ]
  %20 = shl i64 %19, 2
  %21 = getelementptr i8, ptr %0, i64 %20
  %22 = shl i64 %19, 2
  %23 = getelementptr i8, ptr %1, i64 %22
  %24 = getelementptr i8, ptr %23, i64 32
  %25 = getelementptr i8, ptr %23, i64 64
  %26 = getelementptr i8, ptr %23, i64 96
  %27 = load <8 x float>, ptr %23, align 4, !tbaa !7
  %28 = load <8 x float>, ptr %24, align 4, !tbaa !7
  %29 = load <8 x float>, ptr %25, align 4, !tbaa !7
  %30 = load <8 x float>, ptr %26, align 4, !tbaa !7
  %31 = fmul <8 x float> %27, splat (float 2.000000e+00)
  %32 = fmul <8 x float> %28, splat (float 2.000000e+00)
  %33 = fmul <8 x float> %29, splat (float 2.000000e+00)
  %34 = fmul <8 x float> %30, splat (float 2.000000e+00)
  %35 = getelementptr i8, ptr %21, i64 32
  %36 = getelementptr i8, ptr %21, i64 64
  %37 = getelementptr i8, ptr %21, i64 96
  store <8 x float> %31, ptr %21, align 4, !tbaa !7
  store <8 x float> %32, ptr %35, align 4, !tbaa !7
  store <8 x float> %33, ptr %36, align 4, !tbaa !7
  store <8 x float> %34, ptr %37, align 4, !tbaa !7
  %38 = add nuw i64 %19, 32
  %39 = icmp eq i64 %38, %17
  br i1 %39, label %40, label %18, !llvm.loop !9

40:                                               ; preds = %18
  %41 = icmp eq i64 %11, %17
  br i1 %41, label %78, label %42

42:                                               ; preds = %40
  %43 = shl i64 %17, 2
  %44 = getelementptr i8, ptr %0, i64 %43
  %45 = shl i64 %17, 2
  %46 = getelementptr i8, ptr %1, i64 %45
  %47 = icmp eq i64 %16, 0
  br i1 %47, label %67, label %48, !prof !13

48:                                               ; preds = %13, %42
  %49 = phi i64 [ %17, %42 ], [ 0, %13 ]
  %50 = and i64 %11, 9223372036854775804
  %51 = shl i64 %50, 2
  %52 = getelementptr i8, ptr %0, i64 %51
  %53 = shl i64 %50, 2
  %54 = getelementptr i8, ptr %1, i64 %53
  br label %55

55:                                               ; preds = %55, %48
  %56 = phi i64 [ %49, %48 ], [ %63, %55 ]
  %57 = shl i64 %56, 2
  %58 = getelementptr i8, ptr %0, i64 %57
  %59 = shl i64 %56, 2
  %60 = getelementptr i8, ptr %1, i64 %59
  %61 = load <4 x float>, ptr %60, align 4, !tbaa !7
  %62 = fmul <4 x float> %61, splat (float 2.000000e+00)
  store <4 x float> %62, ptr %58, align 4, !tbaa !7
  %63 = add nuw i64 %56, 4
  %64 = icmp eq i64 %63, %50
  br i1 %64, label %65, label %55, !llvm.loop !14

65:                                               ; preds = %55
  %66 = icmp eq i64 %11, %50
  br i1 %66, label %78, label %67

67:                                               ; preds = %5, %42, %65
  %68 = phi ptr [ %0, %5 ], [ %44, %42 ], [ %52, %65 ]
  %69 = phi ptr [ %1, %5 ], [ %46, %42 ], [ %54, %65 ]
  br label %70

70:                                               ; preds = %67, %70
  %71 = phi ptr [ %76, %70 ], [ %68, %67 ]
  %72 = phi ptr [ %73, %70 ], [ %69, %67 ]
  %73 = getelementptr inbounds nuw i8, ptr %72, i64 4
  %74 = load float, ptr %72, align 4, !tbaa !7
  %75 = fmul float %74, 2.000000e+00
  %76 = getelementptr inbounds nuw i8, ptr %71, i64 4
  store float %75, ptr %71, align 4, !tbaa !7
  %77 = icmp eq ptr %73, %2
  br i1 %77, label %78, label %70, !llvm.loop !15

78:                                               ; preds = %70, %40, %65, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @down(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %2, 0
  br i1 %4, label %5, label %61

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 8
  br i1 %6, label %59, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 32
  br i1 %8, label %41, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 24
  %11 = and i64 %2, 9223372036854775776
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %34, %12 ]
  %14 = xor i64 %13, -1
  %15 = add i64 %2, %14
  %16 = getelementptr inbounds nuw i32, ptr %1, i64 %15
  %17 = getelementptr inbounds i8, ptr %16, i64 -28
  %18 = getelementptr inbounds i8, ptr %16, i64 -60
  %19 = getelementptr inbounds i8, ptr %16, i64 -92
  %20 = getelementptr inbounds i8, ptr %16, i64 -124
  %21 = load <8 x i32>, ptr %17, align 4, !tbaa !3
  %22 = load <8 x i32>, ptr %18, align 4, !tbaa !3
  %23 = load <8 x i32>, ptr %19, align 4, !tbaa !3
  %24 = load <8 x i32>, ptr %20, align 4, !tbaa !3
  %25 = add nsw <8 x i32> %21, splat (i32 1)
  %26 = add nsw <8 x i32> %22, splat (i32 1)
  %27 = add nsw <8 x i32> %23, splat (i32 1)
  %28 = add nsw <8 x i32> %24, splat (i32 1)
  %29 = getelementptr inbounds nuw i32, ptr %0, i64 %15
  %30 = getelementptr inbounds i8, ptr %29, i64 -28
  %31 = getelementptr inbounds i8, ptr %29, i64 -60
  %32 = getelementptr inbounds i8, ptr %29, i64 -92
  %33 = getelementptr inbounds i8, ptr %29, i64 -124
  store <8 x i32> %25, ptr %30, align 4, !tbaa !3
  store <8 x i32> %26, ptr %31, align 4, !tbaa !3
  store <8 x i32> %27, ptr %32, align 4, !tbaa !3
  store <8 x i32> %28, ptr %33, align 4, !tbaa !3
  %34 = add nuw i64 %13, 32
  %35 = icmp eq i64 %34, %11
  br i1 %35, label %36, label %12, !llvm.loop !16

36:                                               ; preds = %12
  %37 = icmp eq i64 %2, %11
  br i1 %37, label %61, label %38

38:                                               ; preds = %36
  %39 = and i64 %2, 31
  %40 = icmp eq i64 %10, 0
  br i1 %40, label %59, label %41, !prof !17

41:                                               ; preds = %7, %38
  %42 = phi i64 [ %11, %38 ], [ 0, %7 ]
  %43 = and i64 %2, 9223372036854775800
  %44 = and i64 %2, 7
  br label %45

45:                                               ; preds = %45, %41
  %46 = phi i64 [ %42, %41 ], [ %55, %45 ]
  %47 = xor i64 %46, -1
  %48 = add i64 %2, %47
  %49 = getelementptr inbounds nuw i32, ptr %1, i64 %48
  %50 = getelementptr inbounds i8, ptr %49, i64 -28
  %51 = load <8 x i32>, ptr %50, align 4, !tbaa !3
  %52 = add nsw <8 x i32> %51, splat (i32 1)
  %53 = getelementptr inbounds nuw i32, ptr %0, i64 %48
  %54 = getelementptr inbounds i8, ptr %53, i64 -28
  store <8 x i32> %52, ptr %54, align 4, !tbaa !3
  %55 = add nuw i64 %46, 8
  %56 = icmp eq i64 %55, %43
  br i1 %56, label %57, label %45, !llvm.loop !18

57:                                               ; preds = %45
  %58 = icmp eq i64 %2, %43
  br i1 %58, label %61, label %59

59:                                               ; preds = %5, %38, %57
  %60 = phi i64 [ %2, %5 ], [ %39, %38 ], [ %44, %57 ]
  br label %62

61:                                               ; preds = %62, %36, %57, %3
  ret void

62:                                               ; preds = %59, %62
  %63 = phi i64 [ %64, %62 ], [ %60, %59 ]
  %64 = add nsw i64 %63, -1
  %65 = getelementptr inbounds nuw i32, ptr %1, i64 %64
  %66 = load i32, ptr %65, align 4, !tbaa !3
  %67 = add nsw i32 %66, 1
  %68 = getelementptr inbounds nuw i32, ptr %0, i64 %64
  store i32 %67, ptr %68, align 4, !tbaa !3
  %69 = icmp samesign ugt i64 %63, 1
  br i1 %69, label %62, label %61, !llvm.loop !19
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @pairs(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %2, 0
  br i1 %4, label %5, label %73

5:                                                ; preds = %3
  %6 = add nsw i64 %2, -1
  %7 = lshr i64 %6, 1
  %8 = add nuw i64 %7, 1
  %9 = icmp ult i64 %2, 7
  br i1 %9, label %71, label %10

10:                                               ; preds = %5
  %11 = icmp ult i64 %2, 63
  br i1 %11, label %53, label %12

12:                                               ; preds = %10
  %13 = and i64 %8, 28
  %14 = and i64 %8, -32
  br label %15

15:                                               ; preds = %15, %12
  %16 = phi i64 [ 0, %12 ], [ %46, %15 ]
  %17 = shl i64 %16, 1
  %18 = getelementptr inbounds nuw i32, ptr %1, i64 %17
  %19 = getelementptr inbounds nuw i32, ptr %1, i64 %17
  %20 = getelementptr inbounds nuw i8, ptr %19, i64 64
  %21 = getelementptr inbounds nuw i32, ptr %1, i64 %17
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 128
  %23 = getelementptr inbounds nuw i32, ptr %1, i64 %17
  %24 = getelementptr inbounds nuw i8, ptr %23, i64 192
  %25 = load <16 x i32>, ptr %18, align 4, !tbaa !3
  %26 = shufflevector <16 x i32> %25, <16 x i32> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %27 = shufflevector <16 x i32> %25, <16 x i32> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %28 = load <16 x i32>, ptr %20, align 4, !tbaa !3
  %29 = shufflevector <16 x i32> %28, <16 x i32> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %30 = shufflevector <16 x i32> %28, <16 x i32> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %31 = load <16 x i32>, ptr %22, align 4, !tbaa !3
  %32 = shufflevector <16 x i32> %31, <16 x i32> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %33 = shufflevector <16 x i32> %31, <16 x i32> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %34 = load <16 x i32>, ptr %24, align 4, !tbaa !3
  %35 = shufflevector <16 x i32> %34, <16 x i32> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %36 = shufflevector <16 x i32> %34, <16 x i32> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %37 = add nsw <8 x i32> %27, %26
  %38 = add nsw <8 x i32> %30, %29
  %39 = add nsw <8 x i32> %33, %32
  %40 = add nsw <8 x i32> %36, %35
  %41 = and i64 %16, 9223372036854775776
  %42 = getelementptr inbounds nuw i32, ptr %0, i64 %41
  %43 = getelementptr inbounds nuw i8, ptr %42, i64 32
  %44 = getelementptr inbounds nuw i8, ptr %42, i64 64
  %45 = getelementptr inbounds nuw i8, ptr %42, i64 96
  store <8 x i32> %37, ptr %42, align 4, !tbaa !3
  store <8 x i32> %38, ptr %43, align 4, !tbaa !3
  store <8 x i32> %39, ptr %44, align 4, !tbaa !3
  store <8 x i32> %40, ptr %45, align 4, !tbaa !3
  %46 = add nuw i64 %16, 32
  %47 = icmp eq i64 %46, %14
  br i1 %47, label %48, label %15, !llvm.loop !20

48:                                               ; preds = %15
  %49 = icmp eq i64 %8, %14
  br i1 %49, label %73, label %50

50:                                               ; preds = %48
  %51 = shl i64 %14, 1
  %52 = icmp eq i64 %13, 0
  br i1 %52, label %71, label %53, !prof !13

53:                                               ; preds = %10, %50
  %54 = phi i64 [ %14, %50 ], [ 0, %10 ]
  %55 = and i64 %8, -4
  %56 = shl i64 %55, 1
  br label %57

57:                                               ; preds = %57, %53
  %58 = phi i64 [ %54, %53 ], [ %67, %57 ]
  %59 = shl i64 %58, 3
  %60 = getelementptr inbounds nuw i8, ptr %1, i64 %59
  %61 = load <8 x i32>, ptr %60, align 4, !tbaa !3
  %62 = shufflevector <8 x i32> %61, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %63 = shufflevector <8 x i32> %61, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %64 = add nsw <4 x i32> %63, %62
  %65 = and i64 %58, 9223372036854775804
  %66 = getelementptr inbounds nuw i32, ptr %0, i64 %65
  store <4 x i32> %64, ptr %66, align 4, !tbaa !3
  %67 = add nuw i64 %58, 4
  %68 = icmp eq i64 %67, %55
  br i1 %68, label %69, label %57, !llvm.loop !21

69:                                               ; preds = %57
  %70 = icmp eq i64 %8, %55
  br i1 %70, label %73, label %71

71:                                               ; preds = %5, %50, %69
  %72 = phi i64 [ 0, %5 ], [ %51, %50 ], [ %56, %69 ]
  br label %74

73:                                               ; preds = %74, %48, %69, %3
  ret void

74:                                               ; preds = %71, %74
  %75 = phi i64 [ %83, %74 ], [ %72, %71 ]
  %76 = getelementptr inbounds nuw i32, ptr %1, i64 %75
  %77 = load i32, ptr %76, align 4, !tbaa !3
  %78 = getelementptr inbounds nuw i8, ptr %76, i64 4
  %79 = load i32, ptr %78, align 4, !tbaa !3
  %80 = add nsw i32 %79, %77
  %81 = lshr exact i64 %75, 1
  %82 = getelementptr inbounds nuw i32, ptr %0, i64 %81
  store i32 %80, ptr %82, align 4, !tbaa !3
  %83 = add nuw nsw i64 %75, 2
  %84 = icmp slt i64 %83, %2
  br i1 %84, label %74, label %73, !llvm.loop !22
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @fields(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  br label %3

3:                                                ; preds = %3, %2
  %4 = phi i64 [ 0, %2 ], [ %36, %3 ]
  %5 = shl i64 %4, 3
  %6 = getelementptr i8, ptr %0, i64 %5
  %7 = shl i64 %4, 3
  %8 = getelementptr inbounds nuw i8, ptr %1, i64 %7
  %9 = load <16 x float>, ptr %8, align 4, !tbaa !7
  %10 = load <16 x float>, ptr %6, align 4, !tbaa !7
  %11 = fadd <16 x float> %9, %10
  store <16 x float> %11, ptr %6, align 4, !tbaa !7
  %12 = or disjoint i64 %4, 8
  %13 = shl i64 %12, 3
  %14 = getelementptr i8, ptr %0, i64 %13
  %15 = shl i64 %12, 3
  %16 = getelementptr inbounds nuw i8, ptr %1, i64 %15
  %17 = load <16 x float>, ptr %16, align 4, !tbaa !7
  %18 = load <16 x float>, ptr %14, align 4, !tbaa !7
  %19 = fadd <16 x float> %17, %18
  store <16 x float> %19, ptr %14, align 4, !tbaa !7
  %20 = or disjoint i64 %4, 16
  %21 = shl i64 %20, 3
  %22 = getelementptr i8, ptr %0, i64 %21
  %23 = shl i64 %20, 3
  %24 = getelementptr inbounds nuw i8, ptr %1, i64 %23
  %25 = load <16 x float>, ptr %24, align 4, !tbaa !7
  %26 = load <16 x float>, ptr %22, align 4, !tbaa !7
  %27 = fadd <16 x float> %25, %26
  store <16 x float> %27, ptr %22, align 4, !tbaa !7
  %28 = or disjoint i64 %4, 24
  %29 = shl i64 %28, 3
  %30 = getelementptr i8, ptr %0, i64 %29
  %31 = shl i64 %28, 3
  %32 = getelementptr inbounds nuw i8, ptr %1, i64 %31
  %33 = load <16 x float>, ptr %32, align 4, !tbaa !7
  %34 = load <16 x float>, ptr %30, align 4, !tbaa !7
  %35 = fadd <16 x float> %33, %34
  store <16 x float> %35, ptr %30, align 4, !tbaa !7
  %36 = add nuw nsw i64 %4, 32
  %37 = icmp eq i64 %36, 512
  br i1 %37, label %38, label %3, !llvm.loop !23

38:                                               ; preds = %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @nest(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %135

6:                                                ; preds = %4
  %7 = zext nneg i32 %3 to i64
  %8 = shl nuw nsw i64 %7, 2
  %9 = getelementptr i8, ptr %0, i64 %8
  %10 = getelementptr i8, ptr %2, i64 %8
  %11 = mul nuw nsw i64 %7, %7
  %12 = shl nuw i64 %11, 2
  %13 = getelementptr i8, ptr %1, i64 %12
  %14 = icmp ult i32 %3, 4
  %15 = icmp ult ptr %0, %10
  %16 = icmp ult ptr %2, %9
  %17 = and i1 %15, %16
  %18 = icmp ult ptr %0, %13
  %19 = icmp ult ptr %1, %9
  %20 = and i1 %18, %19
  %21 = or i1 %17, %20
  %22 = icmp ult i32 %3, 32
  %23 = and i64 %7, 28
  %24 = and i64 %7, 2147483616
  %25 = icmp eq i64 %24, %7
  %26 = icmp eq i64 %23, 0
  %27 = and i64 %7, 2147483644
  %28 = icmp eq i64 %27, %7
  %29 = and i64 %7, 3
  %30 = icmp eq i64 %29, 0
  br label %31

31:                                               ; preds = %6, %132
  %32 = phi i64 [ 0, %6 ], [ %133, %132 ]
  %33 = getelementptr inbounds nuw float, ptr %2, i64 %32
  %34 = mul nuw nsw i64 %32, %7
  %35 = getelementptr inbounds nuw float, ptr %1, i64 %34
  %36 = select i1 %14, i1 true, i1 %21
  br i1 %36, label %83, label %37

37:                                               ; preds = %31
  br i1 %22, label %68, label %38

38:                                               ; preds = %37
  %39 = load float, ptr %33, align 4, !tbaa !7, !alias.scope !24
  %40 = insertelement <8 x float> poison, float %39, i64 0
  %41 = shufflevector <8 x float> %40, <8 x float> poison, <8 x i32> zeroinitializer
  br label %42

42:                                               ; preds = %42, %38
  %43 = phi i64 [ 0, %38 ], [ %64, %42 ]
  %44 = getelementptr inbounds nuw float, ptr %35, i64 %43
  %45 = getelementptr inbounds nuw i8, ptr %44, i64 32
  %46 = getelementptr inbounds nuw i8, ptr %44, i64 64
  %47 = getelementptr inbounds nuw i8, ptr %44, i64 96
  %48 = load <8 x float>, ptr %44, align 4, !tbaa !7, !alias.scope !27
  %49 = load <8 x float>, ptr %45, align 4, !tbaa !7, !alias.scope !27
  %50 = load <8 x float>, ptr %46, align 4, !tbaa !7, !alias.scope !27
  %51 = load <8 x float>, ptr %47, align 4, !tbaa !7, !alias.scope !27
  %52 = getelementptr inbounds nuw float, ptr %0, i64 %43
  %53 = getelementptr inbounds nuw i8, ptr %52, i64 32
  %54 = getelementptr inbounds nuw i8, ptr %52, i64 64
  %55 = getelementptr inbounds nuw i8, ptr %52, i64 96
  %56 = load <8 x float>, ptr %52, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %57 = load <8 x float>, ptr %53, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %58 = load <8 x float>, ptr %54, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %59 = load <8 x float>, ptr %55, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %60 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %41, <8 x float> %48, <8 x float> %56)
  %61 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %41, <8 x float> %49, <8 x float> %57)
  %62 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %41, <8 x float> %50, <8 x float> %58)
  %63 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %41, <8 x float> %51, <8 x float> %59)
  store <8 x float> %60, ptr %52, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  store <8 x float> %61, ptr %53, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  store <8 x float> %62, ptr %54, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  store <8 x float> %63, ptr %55, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %64 = add nuw i64 %43, 32
  %65 = icmp eq i64 %64, %24
  br i1 %65, label %66, label %42, !llvm.loop !32

66:                                               ; preds = %42
  br i1 %25, label %132, label %67

67:                                               ; preds = %66
  br i1 %26, label %83, label %68, !prof !13

68:                                               ; preds = %37, %67
  %69 = phi i64 [ %24, %67 ], [ 0, %37 ]
  %70 = load float, ptr %33, align 4, !tbaa !7, !alias.scope !24
  %71 = insertelement <4 x float> poison, float %70, i64 0
  %72 = shufflevector <4 x float> %71, <4 x float> poison, <4 x i32> zeroinitializer
  br label %73

73:                                               ; preds = %73, %68
  %74 = phi i64 [ %69, %68 ], [ %80, %73 ]
  %75 = getelementptr inbounds nuw float, ptr %35, i64 %74
  %76 = load <4 x float>, ptr %75, align 4, !tbaa !7, !alias.scope !27
  %77 = getelementptr inbounds nuw float, ptr %0, i64 %74
  %78 = load <4 x float>, ptr %77, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %79 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %72, <4 x float> %76, <4 x float> %78)
  store <4 x float> %79, ptr %77, align 4, !tbaa !7, !alias.scope !29, !noalias !31
  %80 = add nuw i64 %74, 4
  %81 = icmp eq i64 %80, %27
  br i1 %81, label %82, label %73, !llvm.loop !33

82:                                               ; preds = %73
  br i1 %28, label %132, label %83

83:                                               ; preds = %31, %67, %82
  %84 = phi i64 [ 0, %31 ], [ %27, %82 ], [ %24, %67 ]
  br i1 %30, label %97, label %85

85:                                               ; preds = %83, %85
  %86 = phi i64 [ %94, %85 ], [ %84, %83 ]
  %87 = phi i64 [ %95, %85 ], [ 0, %83 ]
  %88 = load float, ptr %33, align 4, !tbaa !7
  %89 = getelementptr inbounds nuw float, ptr %35, i64 %86
  %90 = load float, ptr %89, align 4, !tbaa !7
  %91 = getelementptr inbounds nuw float, ptr %0, i64 %86
  %92 = load float, ptr %91, align 4, !tbaa !7
  %93 = tail call float @llvm.fmuladd.f32(float %88, float %90, float %92)
  store float %93, ptr %91, align 4, !tbaa !7
  %94 = add nuw nsw i64 %86, 1
  %95 = add i64 %87, 1
  %96 = icmp eq i64 %95, %29
  br i1 %96, label %97, label %85, !llvm.loop !34

97:                                               ; preds = %85, %83
  %98 = phi i64 [ %84, %83 ], [ %94, %85 ]
  %99 = sub nsw i64 %84, %7
  %100 = icmp ugt i64 %99, -4
  br i1 %100, label %132, label %101

101:                                              ; preds = %97, %101
  %102 = phi i64 [ %130, %101 ], [ %98, %97 ]
  %103 = load float, ptr %33, align 4, !tbaa !7
  %104 = getelementptr inbounds nuw float, ptr %35, i64 %102
  %105 = load float, ptr %104, align 4, !tbaa !7
  %106 = getelementptr inbounds nuw float, ptr %0, i64 %102
  %107 = load float, ptr %106, align 4, !tbaa !7
  %108 = tail call float @llvm.fmuladd.f32(float %103, float %105, float %107)
  store float %108, ptr %106, align 4, !tbaa !7
  %109 = add nuw nsw i64 %102, 1
  %110 = load float, ptr %33, align 4, !tbaa !7
  %111 = getelementptr inbounds nuw float, ptr %35, i64 %109
  %112 = load float, ptr %111, align 4, !tbaa !7
  %113 = getelementptr inbounds nuw float, ptr %0, i64 %109
  %114 = load float, ptr %113, align 4, !tbaa !7
  %115 = tail call float @llvm.fmuladd.f32(float %110, float %112, float %114)
  store float %115, ptr %113, align 4, !tbaa !7
  %116 = add nuw nsw i64 %102, 2
  %117 = load float, ptr %33, align 4, !tbaa !7
  %118 = getelementptr inbounds nuw float, ptr %35, i64 %116
  %119 = load float, ptr %118, align 4, !tbaa !7
  %120 = getelementptr inbounds nuw float, ptr %0, i64 %116
  %121 = load float, ptr %120, align 4, !tbaa !7
  %122 = tail call float @llvm.fmuladd.f32(float %117, float %119, float %121)
  store float %122, ptr %120, align 4, !tbaa !7
  %123 = add nuw nsw i64 %102, 3
  %124 = load float, ptr %33, align 4, !tbaa !7
  %125 = getelementptr inbounds nuw float, ptr %35, i64 %123
  %126 = load float, ptr %125, align 4, !tbaa !7
  %127 = getelementptr inbounds nuw float, ptr %0, i64 %123
  %128 = load float, ptr %127, align 4, !tbaa !7
  %129 = tail call float @llvm.fmuladd.f32(float %124, float %126, float %128)
  store float %129, ptr %127, align 4, !tbaa !7
  %130 = add nuw nsw i64 %102, 4
  %131 = icmp eq i64 %130, %7
  br i1 %131, label %132, label %101, !llvm.loop !36

132:                                              ; preds = %97, %101, %82, %66
  %133 = add nuw nsw i64 %32, 1
  %134 = icmp eq i64 %133, %7
  br i1 %134, label %135, label %31, !llvm.loop !37

135:                                              ; preds = %132, %4
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @short_loop(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 32
  %4 = getelementptr inbounds nuw i8, ptr %1, i64 64
  %5 = getelementptr inbounds nuw i8, ptr %1, i64 96
  %6 = load <8 x float>, ptr %1, align 4, !tbaa !7
  %7 = load <8 x float>, ptr %3, align 4, !tbaa !7
  %8 = load <8 x float>, ptr %4, align 4, !tbaa !7
  %9 = load <8 x float>, ptr %5, align 4, !tbaa !7
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 32
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 64
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 96
  %13 = load <8 x float>, ptr %0, align 4, !tbaa !7
  %14 = load <8 x float>, ptr %10, align 4, !tbaa !7
  %15 = load <8 x float>, ptr %11, align 4, !tbaa !7
  %16 = load <8 x float>, ptr %12, align 4, !tbaa !7
  %17 = fadd <8 x float> %6, %13
  %18 = fadd <8 x float> %7, %14
  %19 = fadd <8 x float> %8, %15
  %20 = fadd <8 x float> %9, %16
  store <8 x float> %17, ptr %0, align 4, !tbaa !7
  store <8 x float> %18, ptr %10, align 4, !tbaa !7
  store <8 x float> %19, ptr %11, align 4, !tbaa !7
  store <8 x float> %20, ptr %12, align 4, !tbaa !7
  %21 = getelementptr inbounds nuw i8, ptr %1, i64 128
  %22 = getelementptr inbounds nuw i8, ptr %1, i64 160
  %23 = getelementptr inbounds nuw i8, ptr %1, i64 192
  %24 = getelementptr inbounds nuw i8, ptr %1, i64 224
  %25 = load <8 x float>, ptr %21, align 4, !tbaa !7
  %26 = load <8 x float>, ptr %22, align 4, !tbaa !7
  %27 = load <8 x float>, ptr %23, align 4, !tbaa !7
  %28 = load <8 x float>, ptr %24, align 4, !tbaa !7
  %29 = getelementptr inbounds nuw i8, ptr %0, i64 128
  %30 = getelementptr inbounds nuw i8, ptr %0, i64 160
  %31 = getelementptr inbounds nuw i8, ptr %0, i64 192
  %32 = getelementptr inbounds nuw i8, ptr %0, i64 224
  %33 = load <8 x float>, ptr %29, align 4, !tbaa !7
  %34 = load <8 x float>, ptr %30, align 4, !tbaa !7
  %35 = load <8 x float>, ptr %31, align 4, !tbaa !7
  %36 = load <8 x float>, ptr %32, align 4, !tbaa !7
  %37 = fadd <8 x float> %25, %33
  %38 = fadd <8 x float> %26, %34
  %39 = fadd <8 x float> %27, %35
  %40 = fadd <8 x float> %28, %36
  store <8 x float> %37, ptr %29, align 4, !tbaa !7
  store <8 x float> %38, ptr %30, align 4, !tbaa !7
  store <8 x float> %39, ptr %31, align 4, !tbaa !7
  store <8 x float> %40, ptr %32, align 4, !tbaa !7
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local i32 @list(ptr noundef readonly captures(address_is_null) %0) local_unnamed_addr #2 {
  %2 = icmp eq ptr %0, null
  br i1 %2, label %11, label %3

3:                                                ; preds = %1, %3
  %4 = phi i32 [ %8, %3 ], [ 0, %1 ]
  %5 = phi ptr [ %9, %3 ], [ %0, %1 ]
  %6 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %7 = load i32, ptr %6, align 8, !tbaa !38
  %8 = add nsw i32 %7, %4
  %9 = load ptr, ptr %5, align 8, !tbaa !42
  %10 = icmp eq ptr %9, null
  br i1 %10, label %11, label %3, !llvm.loop !43

11:                                               ; preds = %3, %1
  %12 = phi i32 [ 0, %1 ], [ %8, %3 ]
  ret i32 %12
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x float> @llvm.fmuladd.v8f32(<8 x float>, <8 x float>, <8 x float>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "min-legal-vector-width"="0" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!9 = distinct !{!9, !10, !11, !12}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.isvectorized", i32 1}
!12 = !{!"llvm.loop.unroll.runtime.disable"}
!13 = !{!"branch_weights", i32 4, i32 28}
!14 = distinct !{!14, !10, !11, !12}
!15 = distinct !{!15, !10, !12, !11}
!16 = distinct !{!16, !10, !11, !12}
!17 = !{!"branch_weights", i32 8, i32 24}
!18 = distinct !{!18, !10, !11, !12}
!19 = distinct !{!19, !10, !12, !11}
!20 = distinct !{!20, !10, !11, !12}
!21 = distinct !{!21, !10, !11, !12}
!22 = distinct !{!22, !10, !12, !11}
!23 = distinct !{!23, !10, !11, !12}
!24 = !{!25}
!25 = distinct !{!25, !26}
!26 = distinct !{!26, !"LVerDomain"}
!27 = !{!28}
!28 = distinct !{!28, !26}
!29 = !{!30}
!30 = distinct !{!30, !26}
!31 = !{!25, !28}
!32 = distinct !{!32, !10, !11, !12}
!33 = distinct !{!33, !10, !11, !12}
!34 = distinct !{!34, !35}
!35 = !{!"llvm.loop.unroll.disable"}
!36 = distinct !{!36, !10, !11}
!37 = distinct !{!37, !10}
!38 = !{!39, !4, i64 8}
!39 = !{!"Node", !40, i64 0, !4, i64 8}
!40 = !{!"p1 _ZTS4Node", !41, i64 0}
!41 = !{!"any pointer", !5, i64 0}
!42 = !{!39, !40, i64 0}
!43 = distinct !{!43, !10}
