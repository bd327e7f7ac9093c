; ModuleID = 'loops.c'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16)
define dso_local void @pointers(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(address) %1, ptr noundef readnone captures(address) %2) local_unnamed_addr #0 {
  %4 = icmp eq ptr %1, %2
  br i1 %4, label %76, label %5

5:                                                ; preds = %3
  %6 = ptrtoint ptr %2 to i64
  %7 = ptrtoint ptr %1 to i64
  %8 = add i64 %6, -4
  %9 = sub i64 %8, %7
  %10 = lshr i64 %9, 2
  %11 = add nuw nsw i64 %10, 1
  %12 = icmp ult i64 %9, 12
  br i1 %12, label %65, label %13

13:                                               ; preds = %5
  %14 = tail call i64 @llvm.vscale.i64()
  %15 = shl nuw nsw i64 %14, 3
  %16 = icmp samesign ult i64 %11, %15
  br i1 %16, label %46, label %17

17:                                               ; preds = %13
  %18 = tail call i64 @llvm.vscale.i64()
  %19 = shl nuw nsw i64 %18, 2
  %20 = shl nuw nsw i64 %18, 3
  %21 = add nsw i64 %20, -1
  %22 = and i64 %11, %21
  %23 = sub nsw i64 %11, %22
  br label %24

24:                                               ; preds = %24, %17
  %25 = phi i64 [ 0, %17 ], [ %36, %24 ]
  %26 = shl i64 %25, 2
  %27 = getelementptr i8, ptr %0, i64 %26
  %28 = shl i64 %25, 2
  %29 = getelementptr i8, ptr %1, i64 %28
  %30 = getelementptr float, ptr %29, i64 %19
  %31 = load <vscale x 4 x float>, ptr %29, align 4, !tbaa !8
  %32 = load <vscale x 4 x float>, ptr %30, align 4, !tbaa !8
  %33 = fmul <vscale x 4 x float> %31, splat (float 2.000000e+00)
  %34 = fmul <vscale x 4 x float> %32, splat (float 2.000000e+00)
  %35 = getelementptr float, ptr %27, i64 %19
  store <vscale x 4 x float> %33, ptr %27, align 4, !tbaa !8
  store <vscale x 4 x float> %34, ptr %35, align 4, !tbaa !8
  %36 = add nuw i64 %25, %20
  %37 = icmp eq i64 %36, %23
  br i1 %37, label %38, label %24, !llvm.loop !10

38:                                               ; preds = %24
  %39 = icmp eq i64 %22, 0
  br i1 %39, label %76, label %40

40:                                               ; preds = %38
  %41 = shl i64 %23, 2
  %42 = getelementptr i8, ptr %0, i64 %41
  %43 = shl i64 %23, 2
  %44 = getelementptr i8, ptr %1, i64 %43
  %45 = icmp samesign ult i64 %22, 4
  br i1 %45, label %65, label %46, !prof !14

46:                                               ; preds = %13, %40
  %47 = phi i64 [ %23, %40 ], [ 0, %13 ]
  %48 = and i64 %11, 9223372036854775804
  %49 = shl i64 %48, 2
  %50 = getelementptr i8, ptr %0, i64 %49
  %51 = shl i64 %48, 2
  %52 = getelementptr i8, ptr %1, i64 %51
  br label %53

53:                                               ; preds = %53, %46
  %54 = phi i64 [ %47, %46 ], [ %61, %53 ]
  %55 = shl i64 %54, 2
  %56 = getelementptr i8, ptr %0, i64 %55
  %57 = shl i64 %54, 2
  %58 = getelementptr i8, ptr %1, i64 %57
  %59 = load <4 x float>, ptr %58, align 4, !tbaa !8
  %60 = fmul <4 x float> %59, splat (float 2.000000e+00)
  store <4 x float> %60, ptr %56, align 4, !tbaa !8
  %61 = add nuw i64 %54, 4
  %62 = icmp eq i64 %61, %48
  br i1 %62, label %63, label %53, !llvm.loop !15

63:                                               ; preds = %53
  %64 = icmp eq i64 %11, %48
  br i1 %64, label %76, label %65

65:                                               ; preds = %5, %40, %63
  %66 = phi ptr [ %0, %5 ], [ %42, %40 ], [ %50, %63 ]
  %67 = phi ptr [ %1, %5 ], [ %44, %40 ], [ %52, %63 ]
  br label %68

68:                                               ; preds = %65, %68
  %69 = phi ptr [ %74, %68 ], [ %66, %65 ]
  %70 = phi ptr [ %71, %68 ], [ %67, %65 ]
  %71 = getelementptr inbounds nuw i8, ptr %70, i64 4
  %72 = load float, ptr %70, align 4, !tbaa !8
  %73 = fmul float %72, 2.000000e+00
  %74 = getelementptr inbounds nuw i8, ptr %69, i64 4
  store float %73, ptr %69, align 4, !tbaa !8
  %75 = icmp eq ptr %71, %2
  br i1 %75, label %76, label %68, !llvm.loop !16

76:                                               ; preds = %68, %38, %63, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16)
define dso_local void @down(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %2, 0
  br i1 %4, label %5, label %73

5:                                                ; preds = %3
  %6 = tail call i64 @llvm.vscale.i64()
  %7 = shl nuw nsw i64 %6, 1
  %8 = icmp ult i64 %2, %7
  br i1 %8, label %71, label %9

9:                                                ; preds = %5
  %10 = tail call i64 @llvm.vscale.i64()
  %11 = shl nuw nsw i64 %10, 3
  %12 = icmp ult i64 %2, %11
  br i1 %12, label %48, label %13

13:                                               ; preds = %9
  %14 = tail call i64 @llvm.vscale.i64()
  %15 = shl nuw nsw i64 %14, 2
  %16 = shl nuw nsw i64 %14, 3
  %17 = add nsw i64 %16, -1
  %18 = and i64 %2, %17
  %19 = sub nsw i64 %2, %18
  %20 = sub nsw i64 1, %15
  %21 = sub nsw i64 0, %15
  %22 = sub nsw i64 1, %15
  %23 = sub nsw i64 1, %15
  %24 = sub nsw i64 0, %15
  %25 = sub nsw i64 1, %15
  br label %26

26:                                               ; preds = %26, %13
  %27 = phi i64 [ 0, %13 ], [ %42, %26 ]
  %28 = xor i64 %27, -1
  %29 = add i64 %2, %28
  %30 = getelementptr inbounds nuw i32, ptr %1, i64 %29
  %31 = getelementptr inbounds i32, ptr %30, i64 %20
  %32 = getelementptr inbounds i32, ptr %30, i64 %21
  %33 = getelementptr inbounds i32, ptr %32, i64 %22
  %34 = load <vscale x 4 x i32>, ptr %31, align 4, !tbaa !4
  %35 = load <vscale x 4 x i32>, ptr %33, align 4, !tbaa !4
  %36 = add nsw <vscale x 4 x i32> %34, splat (i32 1)
  %37 = add nsw <vscale x 4 x i32> %35, splat (i32 1)
  %38 = getelementptr inbounds nuw i32, ptr %0, i64 %29
  %39 = getelementptr inbounds i32, ptr %38, i64 %23
  %40 = getelementptr inbounds i32, ptr %38, i64 %24
  %41 = getelementptr inbounds i32, ptr %40, i64 %25
  store <vscale x 4 x i32> %36, ptr %39, align 4, !tbaa !4
  store <vscale x 4 x i32> %37, ptr %41, align 4, !tbaa !4
  %42 = add nuw i64 %27, %16
  %43 = icmp eq i64 %42, %19
  br i1 %43, label %44, label %26, !llvm.loop !17

44:                                               ; preds = %26
  %45 = icmp eq i64 %18, 0
  br i1 %45, label %73, label %46

46:                                               ; preds = %44
  %47 = icmp ult i64 %18, %7
  br i1 %47, label %71, label %48, !prof !14

48:                                               ; preds = %9, %46
  %49 = phi i64 [ %19, %46 ], [ 0, %9 ]
  %50 = tail call i64 @llvm.vscale.i64()
  %51 = shl nuw nsw i64 %50, 1
  %52 = sub nsw i64 0, %51
  %53 = and i64 %2, %52
  %54 = sub nsw i64 %2, %53
  %55 = sub nsw i64 1, %51
  %56 = getelementptr i32, ptr %1, i64 %55
  %57 = sub nsw i64 1, %51
  %58 = getelementptr i32, ptr %0, i64 %57
  br label %59

59:                                               ; preds = %59, %48
  %60 = phi i64 [ %49, %48 ], [ %67, %59 ]
  %61 = xor i64 %60, -1
  %62 = add i64 %2, %61
  %63 = getelementptr i32, ptr %56, i64 %62
  %64 = load <vscale x 2 x i32>, ptr %63, align 4, !tbaa !4
  %65 = add nsw <vscale x 2 x i32> %64, splat (i32 1)
  %66 = getelementptr i32, ptr %58, i64 %62
  store <vscale x 2 x i32> %65, ptr %66, align 4, !tbaa !4
  %67 = add nuw i64 %60, %51
  %68 = icmp eq i64 %67, %53
  br i1 %68, label %69, label %59, !llvm.loop !18

69:                                               ; preds = %59
  %70 = icmp eq i64 %2, %53
  br i1 %70, label %73, label %71

71:                                               ; preds = %5, %46, %69
  %72 = phi i64 [ %2, %5 ], [ %18, %46 ], [ %54, %69 ]
  br label %74

73:                                               ; preds = %74, %44, %69, %3
  ret void

74:                                               ; preds = %71, %74
  %75 = phi i64 [ %76, %74 ], [ %72, %71 ]
  %76 = add nsw i64 %75, -1
  %77 = getelementptr inbounds nuw i32, ptr %1, i64 %76
  %78 = load i32, ptr %77, align 4, !tbaa !4
  %79 = add nsw i32 %78, 1
  %80 = getelementptr inbounds nuw i32, ptr %0, i64 %76
  store i32 %79, ptr %80, align 4, !tbaa !4
  %81 = icmp samesign ugt i64 %75, 1
  br i1 %81, label %74, label %73, !llvm.loop !19
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16)
define dso_local void @pairs(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %2, 0
  br i1 %4, label %5, label %68

5:                                                ; preds = %3
  %6 = add nsw i64 %2, -1
  %7 = lshr i64 %6, 1
  %8 = add nuw i64 %7, 1
  %9 = icmp ult i64 %2, 7
  br i1 %9, label %66, label %10

10:                                               ; preds = %5
  %11 = tail call i64 @llvm.vscale.i64()
  %12 = shl nuw nsw i64 %11, 3
  %13 = icmp ult i64 %8, %12
  br i1 %13, label %48, label %14

14:                                               ; preds = %10
  %15 = tail call i64 @llvm.vscale.i64()
  %16 = shl nuw nsw i64 %15, 3
  %17 = add nsw i64 %16, -1
  %18 = and i64 %8, %17
  %19 = sub i64 %8, %18
  %20 = shl nuw nsw i64 %15, 5
  %21 = getelementptr i8, ptr %1, i64 %20
  %22 = shl nuw nsw i64 %15, 4
  br label %23

23:                                               ; preds = %23, %14
  %24 = phi i64 [ 0, %14 ], [ %41, %23 ]
  %25 = shl i64 %24, 1
  %26 = getelementptr inbounds nuw i32, ptr %1, i64 %25
  %27 = getelementptr i32, ptr %21, i64 %25
  %28 = load <vscale x 8 x i32>, ptr %26, align 4, !tbaa !4
  %29 = tail call { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.vector.deinterleave2.nxv8i32(<vscale x 8 x i32> %28)
  %30 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %29, 0
  %31 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %29, 1
  %32 = load <vscale x 8 x i32>, ptr %27, align 4, !tbaa !4
  %33 = tail call { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.vector.deinterleave2.nxv8i32(<vscale x 8 x i32> %32)
  %34 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %33, 0
  %35 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %33, 1
  %36 = add nsw <vscale x 4 x i32> %31, %30
  %37 = add nsw <vscale x 4 x i32> %35, %34
  %38 = and i64 %24, 9223372036854775800
  %39 = getelementptr inbounds nuw i32, ptr %0, i64 %38
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 %22
  store <vscale x 4 x i32> %36, ptr %39, align 4, !tbaa !4
  store <vscale x 4 x i32> %37, ptr %40, align 4, !tbaa !4
  %41 = add nuw i64 %24, %16
  %42 = icmp eq i64 %41, %19
  br i1 %42, label %43, label %23, !llvm.loop !20

43:                                               ; preds = %23
  %44 = icmp eq i64 %18, 0
  br i1 %44, label %68, label %45

45:                                               ; preds = %43
  %46 = shl i64 %19, 1
  %47 = icmp ult i64 %18, 4
  br i1 %47, label %66, label %48, !prof !14

48:                                               ; preds = %10, %45
  %49 = phi i64 [ %19, %45 ], [ 0, %10 ]
  %50 = and i64 %8, -4
  %51 = shl i64 %50, 1
  br label %52

52:                                               ; preds = %52, %48
  %53 = phi i64 [ %49, %48 ], [ %62, %52 ]
  %54 = shl i64 %53, 3
  %55 = getelementptr inbounds nuw i8, ptr %1, i64 %54
  %56 = load <8 x i32>, ptr %55, align 4, !tbaa !4
  %57 = shufflevector <8 x i32> %56, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %58 = shufflevector <8 x i32> %56, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %59 = add nsw <4 x i32> %58, %57
  %60 = and i64 %53, 9223372036854775807
  %61 = getelementptr inbounds nuw i32, ptr %0, i64 %60
  store <4 x i32> %59, ptr %61, align 4, !tbaa !4
  %62 = add nuw i64 %53, 4
  %63 = icmp eq i64 %62, %50
  br i1 %63, label %64, label %52, !llvm.loop !21

64:                                               ; preds = %52
  %65 = icmp eq i64 %8, %50
  br i1 %65, label %68, label %66

66:                                               ; preds = %5, %45, %64
  %67 = phi i64 [ 0, %5 ], [ %46, %45 ], [ %51, %64 ]
  br label %69

68:                                               ; preds = %69, %43, %64, %3
  ret void

69:                                               ; preds = %66, %69
  %70 = phi i64 [ %78, %69 ], [ %67, %66 ]
  %71 = getelementptr inbounds nuw i32, ptr %1, i64 %70
  %72 = load i32, ptr %71, align 4, !tbaa !4
  %73 = getelementptr inbounds nuw i8, ptr %71, i64 4
  %74 = load i32, ptr %73, align 4, !tbaa !4
  %75 = add nsw i32 %74, %72
  %76 = lshr exact i64 %70, 1
  %77 = getelementptr inbounds nuw i32, ptr %0, i64 %76
  store i32 %75, ptr %77, align 4, !tbaa !4
  %78 = add nuw nsw i64 %70, 2
  %79 = icmp slt i64 %78, %2
  br i1 %79, label %69, label %68, !llvm.loop !22
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16)
define dso_local void @fields(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  %3 = tail call i64 @llvm.vscale.i64()
  %4 = shl nuw nsw i64 %3, 3
  %5 = shl nuw nsw i64 %3, 5
  %6 = getelementptr i8, ptr %0, i64 %5
  %7 = shl nuw nsw i64 %3, 5
  %8 = getelementptr i8, ptr %1, i64 %7
  br label %9

9:                                                ; preds = %9, %2
  %10 = phi i64 [ 0, %2 ], [ %39, %9 ]
  %11 = shl i64 %10, 3
  %12 = getelementptr i8, ptr %0, i64 %11
  %13 = getelementptr i8, ptr %6, i64 %11
  %14 = shl i64 %10, 3
  %15 = getelementptr inbounds nuw i8, ptr %1, i64 %14
  %16 = getelementptr i8, ptr %8, i64 %14
  %17 = load <vscale x 8 x float>, ptr %15, align 4, !tbaa !8
  %18 = tail call { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.vector.deinterleave2.nxv8f32(<vscale x 8 x float> %17)
  %19 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %18, 0
  %20 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %18, 1
  %21 = load <vscale x 8 x float>, ptr %16, align 4, !tbaa !8
  %22 = tail call { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.vector.deinterleave2.nxv8f32(<vscale x 8 x float> %21)
  %23 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %22, 0
  %24 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %22, 1
  %25 = load <vscale x 8 x float>, ptr %12, align 4, !tbaa !8
  %26 = tail call { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.vector.deinterleave2.nxv8f32(<vscale x 8 x float> %25)
  %27 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %26, 0
  %28 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %26, 1
  %29 = load <vscale x 8 x float>, ptr %13, align 4, !tbaa !8
  %30 = tail call { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.vector.deinterleave2.nxv8f32(<vscale x 8 x float> %29)
  %31 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %30, 0
  %32 = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %30, 1
  %33 = fadd <vscale x 4 x float> %19, %27
  %34 = fadd <vscale x 4 x float> %23, %31
  %35 = fadd <vscale x 4 x float> %20, %28
  %36 = fadd <vscale x 4 x float> %24, %32
  %37 = tail call <vscale x 8 x float> @llvm.vector.interleave2.nxv8f32(<vscale x 4 x float> %33, <vscale x 4 x float> %35)
  store <vscale x 8 x float> %37, ptr %12, align 4, !tbaa !8
  %38 = tail call <vscale x 8 x float> @llvm.vector.interleave2.nxv8f32(<vscale x 4 x float> %34, <vscale x 4 x float> %36)
  store <vscale x 8 x float> %38, ptr %13, align 4, !tbaa !8
  %39 = add nuw i64 %10, %4
  %40 = icmp eq i64 %39, 512
  br i1 %40, label %41, label %9, !llvm.loop !23

41:                                               ; preds = %9
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16)
define dso_local void @nest(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %132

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
  %22 = tail call i64 @llvm.vscale.i64()
  %23 = shl nuw nsw i64 %22, 3
  %24 = icmp samesign ugt i64 %23, %7
  %25 = tail call i64 @llvm.vscale.i64()
  %26 = shl nuw nsw i64 %25, 2
  %27 = shl nuw nsw i64 %25, 3
  %28 = add nuw nsw i64 %27, 2147483647
  %29 = and i64 %28, %7
  %30 = sub nsw i64 %7, %29
  %31 = icmp eq i64 %29, 0
  %32 = icmp samesign ult i64 %29, 4
  %33 = and i64 %7, 2147483644
  %34 = icmp eq i64 %33, %7
  br label %35

35:                                               ; preds = %6, %129
  %36 = phi i64 [ 0, %6 ], [ %130, %129 ]
  %37 = getelementptr inbounds nuw float, ptr %2, i64 %36
  %38 = mul nuw nsw i64 %36, %7
  %39 = getelementptr inbounds nuw float, ptr %1, i64 %38
  %40 = select i1 %14, i1 true, i1 %21
  br i1 %40, label %77, label %41

41:                                               ; preds = %35
  br i1 %24, label %62, label %42

42:                                               ; preds = %41
  %43 = load float, ptr %37, align 4, !tbaa !8, !alias.scope !24
  %44 = insertelement <vscale x 4 x float> poison, float %43, i64 0
  %45 = shufflevector <vscale x 4 x float> %44, <vscale x 4 x float> poison, <vscale x 4 x i32> zeroinitializer
  br label %46

46:                                               ; preds = %46, %42
  %47 = phi i64 [ 0, %42 ], [ %58, %46 ]
  %48 = getelementptr inbounds nuw float, ptr %39, i64 %47
  %49 = getelementptr inbounds nuw float, ptr %48, i64 %26
  %50 = load <vscale x 4 x float>, ptr %48, align 4, !tbaa !8, !alias.scope !27
  %51 = load <vscale x 4 x float>, ptr %49, align 4, !tbaa !8, !alias.scope !27
  %52 = getelementptr inbounds nuw float, ptr %0, i64 %47
  %53 = getelementptr inbounds nuw float, ptr %52, i64 %26
  %54 = load <vscale x 4 x float>, ptr %52, align 4, !tbaa !8, !alias.scope !29, !noalias !31
  %55 = load <vscale x 4 x float>, ptr %53, align 4, !tbaa !8, !alias.scope !29, !noalias !31
  %56 = tail call <vscale x 4 x float> @llvm.fmuladd.nxv4f32(<vscale x 4 x float> %45, <vscale x 4 x float> %50, <vscale x 4 x float> %54)
  %57 = tail call <vscale x 4 x float> @llvm.fmuladd.nxv4f32(<vscale x 4 x float> %45, <vscale x 4 x float> %51, <vscale x 4 x float> %55)
  store <vscale x 4 x float> %56, ptr %52, align 4, !tbaa !8, !alias.scope !29, !noalias !31
  store <vscale x 4 x float> %57, ptr %53, align 4, !tbaa !8, !alias.scope !29, !noalias !31
  %58 = add nuw i64 %47, %27
  %59 = icmp eq i64 %58, %30
  br i1 %59, label %60, label %46, !llvm.loop !32

60:                                               ; preds = %46
  br i1 %31, label %129, label %61

61:                                               ; preds = %60
  br i1 %32, label %77, label %62, !prof !14

62:                                               ; preds = %41, %61
  %63 = phi i64 [ %30, %61 ], [ 0, %41 ]
  %64 = load float, ptr %37, align 4, !tbaa !8, !alias.scope !33
  %65 = insertelement <4 x float> poison, float %64, i64 0
  %66 = shufflevector <4 x float> %65, <4 x float> poison, <4 x i32> zeroinitializer
  br label %67

67:                                               ; preds = %67, %62
  %68 = phi i64 [ %63, %62 ], [ %74, %67 ]
  %69 = getelementptr inbounds nuw float, ptr %39, i64 %68
  %70 = load <4 x float>, ptr %69, align 4, !tbaa !8, !alias.scope !36
  %71 = getelementptr inbounds nuw float, ptr %0, i64 %68
  %72 = load <4 x float>, ptr %71, align 4, !tbaa !8, !alias.scope !38, !noalias !40
  %73 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %66, <4 x float> %70, <4 x float> %72)
  store <4 x float> %73, ptr %71, align 4, !tbaa !8, !alias.scope !38, !noalias !40
  %74 = add nuw i64 %68, 4
  %75 = icmp eq i64 %74, %33
  br i1 %75, label %76, label %67, !llvm.loop !41

76:                                               ; preds = %67
  br i1 %34, label %129, label %77

77:                                               ; preds = %35, %61, %76
  %78 = phi i64 [ 0, %35 ], [ %33, %76 ], [ %30, %61 ]
  %79 = sub nsw i64 %7, %78
  %80 = and i64 %79, 3
  %81 = icmp eq i64 %80, 0
  br i1 %81, label %94, label %82

82:                                               ; preds = %77, %82
  %83 = phi i64 [ %91, %82 ], [ %78, %77 ]
  %84 = phi i64 [ %92, %82 ], [ 0, %77 ]
  %85 = load float, ptr %37, align 4, !tbaa !8
  %86 = getelementptr inbounds nuw float, ptr %39, i64 %83
  %87 = load float, ptr %86, align 4, !tbaa !8
  %88 = getelementptr inbounds nuw float, ptr %0, i64 %83
  %89 = load float, ptr %88, align 4, !tbaa !8
  %90 = tail call float @llvm.fmuladd.f32(float %85, float %87, float %89)
  store float %90, ptr %88, align 4, !tbaa !8
  %91 = add nuw nsw i64 %83, 1
  %92 = add i64 %84, 1
  %93 = icmp eq i64 %92, %80
  br i1 %93, label %94, label %82, !llvm.loop !42

94:                                               ; preds = %82, %77
  %95 = phi i64 [ %78, %77 ], [ %91, %82 ]
  %96 = sub nsw i64 %78, %7
  %97 = icmp ugt i64 %96, -4
  br i1 %97, label %129, label %98

98:                                               ; preds = %94, %98
  %99 = phi i64 [ %127, %98 ], [ %95, %94 ]
  %100 = load float, ptr %37, align 4, !tbaa !8
  %101 = getelementptr inbounds nuw float, ptr %39, i64 %99
  %102 = load float, ptr %101, align 4, !tbaa !8
  %103 = getelementptr inbounds nuw float, ptr %0, i64 %99
  %104 = load float, ptr %103, align 4, !tbaa !8
  %105 = tail call float @llvm.fmuladd.f32(float %100, float %102, float %104)
  store float %105, ptr %103, align 4, !tbaa !8
  %106 = add nuw nsw i64 %99, 1
  %107 = load float, ptr %37, align 4, !tbaa !8
  %108 = getelementptr inbounds nuw float, ptr %39, i64 %106
  %109 = load float, ptr %108, align 4, !tbaa !8
  %110 = getelementptr inbounds nuw float, ptr %0, i64 %106
  %111 = load float, ptr %110, align 4, !tbaa !8
  %112 = tail call float @llvm.fmuladd.f32(float %107, float %109, float %111)
  store float %112, ptr %110, align 4, !tbaa !8
  %113 = add nuw nsw i64 %99, 2
  %114 = load float, ptr %37, align 4, !tbaa !8
  %115 = getelementptr inbounds nuw float, ptr %39, i64 %113
  %116 = load float, ptr %115, align 4, !tbaa !8
  %117 = getelementptr inbounds nuw float, ptr %0, i64 %113
  %118 = load float, ptr %117, align 4, !tbaa !8
  %119 = tail call float @llvm.fmuladd.f32(float %114, float %116, float %118)
  store float %119, ptr %117, align 4, !tbaa !8
  %120 = add nuw nsw i64 %99, 3
  %121 = load float, ptr %37, align 4, !tbaa !8
  %122 = getelementptr inbounds nuw float, ptr %39, i64 %120
  %123 = load float, ptr %122, align 4, !tbaa !8
  %124 = getelementptr inbounds nuw float, ptr %0, i64 %120
  %125 = load float, ptr %124, align 4, !tbaa !8
  %126 = tail call float @llvm.fmuladd.f32(float %121, float %123, float %125)
  store float %126, ptr %124, align 4, !tbaa !8
  %127 = add nuw nsw i64 %99, 4
  %128 = icmp eq i64 %127, %7
  br i1 %128, label %129, label %98, !llvm.loop !44

129:                                              ; preds = %94, %98, %76, %60
  %130 = add nuw nsw i64 %36, 1
  %131 = icmp eq i64 %130, %7
  br i1 %131, label %132, label %35, !llvm.loop !45

132:                                              ; preds = %129, %4
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16)
define dso_local void @short_loop(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  %3 = tail call i64 @llvm.vscale.i64()
  %4 = icmp samesign ugt i64 %3, 8
  br i1 %4, label %27, label %5

5:                                                ; preds = %2
  %6 = tail call i64 @llvm.vscale.i64()
  %7 = shl nuw nsw i64 %6, 2
  %8 = shl nuw nsw i64 %6, 3
  %9 = sub nsw i64 0, %8
  %10 = and i64 %9, 64
  br label %11

11:                                               ; preds = %11, %5
  %12 = phi i64 [ 0, %5 ], [ %23, %11 ]
  %13 = getelementptr inbounds nuw float, ptr %1, i64 %12
  %14 = getelementptr inbounds nuw float, ptr %13, i64 %7
  %15 = load <vscale x 4 x float>, ptr %13, align 4, !tbaa !8
  %16 = load <vscale x 4 x float>, ptr %14, align 4, !tbaa !8
  %17 = getelementptr inbounds nuw float, ptr %0, i64 %12
  %18 = getelementptr inbounds nuw float, ptr %17, i64 %7
  %19 = load <vscale x 4 x float>, ptr %17, align 4, !tbaa !8
  %20 = load <vscale x 4 x float>, ptr %18, align 4, !tbaa !8
  %21 = fadd <vscale x 4 x float> %15, %19
  %22 = fadd <vscale x 4 x float> %16, %20
  store <vscale x 4 x float> %21, ptr %17, align 4, !tbaa !8
  store <vscale x 4 x float> %22, ptr %18, align 4, !tbaa !8
  %23 = add nuw i64 %12, %8
  %24 = icmp eq i64 %23, %10
  br i1 %24, label %25, label %11, !llvm.loop !46

25:                                               ; preds = %11
  %26 = icmp eq i64 %10, 0
  br i1 %26, label %27, label %29

27:                                               ; preds = %2, %25
  %28 = phi i64 [ 0, %2 ], [ %10, %25 ]
  br label %30

29:                                               ; preds = %30, %25
  ret void

30:                                               ; preds = %27, %30
  %31 = phi i64 [ %37, %30 ], [ %28, %27 ]
  %32 = getelementptr inbounds nuw float, ptr %1, i64 %31
  %33 = load float, ptr %32, align 4, !tbaa !8
  %34 = getelementptr inbounds nuw float, ptr %0, i64 %31
  %35 = load float, ptr %34, align 4, !tbaa !8
  %36 = fadd float %33, %35
  store float %36, ptr %34, align 4, !tbaa !8
  %37 = add nuw nsw i64 %31, 1
  %38 = icmp eq i64 %37, 64
  br i1 %38, label %29, label %30, !llvm.loop !47
}

; Function Attrs: nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) vscale_range(1,16)
define dso_local i32 @list(ptr noundef readonly captures(address_is_null) %0) local_unnamed_addr #2 {
  %2 = icmp eq ptr %0, null
  br i1 %2, label %11, label %3

3:                                                ; preds = %1, %3
  %4 = phi i32 [ %8, %3 ], [ 0, %1 ]
  %5 = phi ptr [ %9, %3 ], [ %0, %1 ]
  %6 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %7 = load i32, ptr %6, align 8, !tbaa !48
  %8 = add nsw i32 %7, %4
  %9 = load ptr, ptr %5, align 8, !tbaa !52
  %10 = icmp eq ptr %9, null
  br i1 %10, label %11, label %3, !llvm.loop !53

11:                                               ; preds = %3, %1
  %12 = phi i32 [ 0, %1 ], [ %8, %3 ]
  ret i32 %12
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vscale.i64() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.vector.deinterleave2.nxv8i32(<vscale x 8 x i32>) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.vector.deinterleave2.nxv8f32(<vscale x 8 x float>) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 8 x float> @llvm.vector.interleave2.nxv8f32(<vscale x 4 x float>, <vscale x 4 x float>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 4 x float> @llvm.fmuladd.nxv4f32(<vscale x 4 x float>, <vscale x 4 x float>, <vscale x 4 x float>) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #4

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(1,16) "frame-pointer"="non-leaf-no-reserve" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="neoverse-v1" "target-features"="+aes,+bf16,+ccdp,+ccidx,+ccpp,+complxnum,+crc,+dit,+dotprod,+flagm,+fp-armv8,+fp16fml,+fullfp16,+i8mm,+jsconv,+lse,+neon,+pauth,+perfmon,+rand,+ras,+rcpc,+rdm,+sha2,+sha3,+sm4,+spe,+ssbs,+sve,+v8.1a,+v8.2a,+v8.3a,+v8.4a,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) vscale_range(1,16) "frame-pointer"="non-leaf-no-reserve" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="neoverse-v1" "target-features"="+aes,+bf16,+ccdp,+ccidx,+ccpp,+complxnum,+crc,+dit,+dotprod,+flagm,+fp-armv8,+fp16fml,+fullfp16,+i8mm,+jsconv,+lse,+neon,+pauth,+perfmon,+rand,+ras,+rcpc,+rdm,+sha2,+sha3,+sm4,+spe,+ssbs,+sve,+v8.1a,+v8.2a,+v8.3a,+v8.4a,+v8a,-fmv" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"frame-pointer", i32 4}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !6, i64 0}
!10 = distinct !{!10, !11, !12, !13}
!11 = !{!"llvm.loop.mustprogress"}
!12 = !{!"llvm.loop.isvectorized", i32 1}
!13 = !{!"llvm.loop.unroll.runtime.disable"}
!14 = !{!"branch_weights", i32 4, i32 12}
!15 = distinct !{!15, !11, !12, !13}
!16 = distinct !{!16, !11, !13, !12}
!17 = distinct !{!17, !11, !12, !13}
!18 = distinct !{!18, !11, !12, !13}
!19 = distinct !{!19, !11, !13, !12}
!20 = distinct !{!20, !11, !12, !13}
!21 = distinct !{!21, !11, !12, !13}
!22 = distinct !{!22, !11, !13, !12}
!23 = distinct !{!23, !11, !12, !13}
!24 = !{!25}
!25 = distinct !{!25, !26}
!26 = distinct !{!26, !"LVerDomain"}
!27 = !{!28}
!28 = distinct !{!28, !26}
!29 = !{!30}
!30 = distinct !{!30, !26}
!31 = !{!25, !28}
!32 = distinct !{!32, !11, !12, !13}
!33 = !{!34}
!34 = distinct !{!34, !35}
!35 = distinct !{!35, !"LVerDomain"}
!36 = !{!37}
!37 = distinct !{!37, !35}
!38 = !{!39}
!39 = distinct !{!39, !35}
!40 = !{!34, !37}
!41 = distinct !{!41, !11, !12, !13}
!42 = distinct !{!42, !43}
!43 = !{!"llvm.loop.unroll.disable"}
!44 = distinct !{!44, !11, !12}
!45 = distinct !{!45, !11}
!46 = distinct !{!46, !11, !12, !13}
!47 = distinct !{!47, !11, !13, !12}
!48 = !{!49, !5, i64 8}
!49 = !{!"Node", !50, i64 0, !5, i64 8}
!50 = !{!"p1 _ZTS4Node", !51, i64 0}
!51 = !{!"any pointer", !6, i64 0}
!52 = !{!49, !50, i64 0}
!53 = distinct !{!53, !11}
