@g = global [4 x i32] zeroinitializer
@0 = global i8 0
@"odd name\01" = addrspace(1) global i8 0
%pair = type { i32, <{ i8, i16 }> }

define void @integers(ptr %p) {
  store i8 255, ptr %p
  store i1 1, ptr %p
  store i16 u0xFFF0, ptr %p
  store i16 s0x0F0, ptr %p
  store i64 18446744073709551615, ptr %p
  store i128 -170141183460469231731687303715884105728, ptr %p
  store i200 803469022129495137770981046170581301261101496891396417650687, ptr %p
  store i65 18446744073709551616, ptr %p
  store i32 zeroinitializer, ptr %p
  ret void
}

define void @floats(ptr %p) {
  store float 1.5, ptr %p
  store float 0x3FB99999A0000000, ptr %p
  store float 0x36A0000000000000, ptr %p
  store float 0x7FF4000000000000, ptr %p
  store double -0.0, ptr %p
  store double 0.3, ptr %p
  store double 1.0e-6, ptr %p
  store double 1.234567, ptr %p
  store double 1.0e+100, ptr %p
  store double 0x1, ptr %p
  store double 0xFFF0000000000000, ptr %p
  store half 1.0, ptr %p
  store half 0x3E70000000000000, ptr %p
  store bfloat -2.0, ptr %p
  store x86_fp80 0xK3FFF8000000000000000, ptr %p
  store fp128 0xL00000000000000013FFF000000000000, ptr %p
  store ppc_fp128 0xM3FF00000000000000000000000000001, ptr %p
  ret void
}

define void @aggregates(ptr %p) {
  store <2 x i32> <i32 0, i32 0>, ptr %p
  store <2 x i32> <i32 7, i32 7>, ptr %p
  store <1 x i1> <i1 1>, ptr %p
  store <2 x i32> <i32 undef, i32 undef>, ptr %p
  store <2 x i32> <i32 undef, i32 poison>, ptr %p
  store <2 x float> <float -0.0, float -0.0>, ptr %p
  store <2 x ptr> splat (ptr @g), ptr %p
  store <vscale x 2 x ptr> splat (ptr @g), ptr %p
  store <vscale x 2 x i8> shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> poison, i8 3, i32 0), <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer), ptr %p
  store [3 x i8] [i8 97, i8 92, i8 10], ptr %p
  store [2 x i8] c"\00\00", ptr %p
  store [0 x i8] [], ptr %p
  store {} {}, ptr %p
  store %pair { i32 1, <{ i8, i16 }> <{ i8 0, i16 0 }> }, ptr %p
  store { i8, i8 } { i8 poison, i8 poison }, ptr %p
  ret void
}

define void @expressions(ptr %p) {
  store ptr getelementptr inbounds ([4 x i32], [4 x i32]* @g, i32 0, i32 0), ptr %p
  store ptr getelementptr inbounds nuw ([4 x i32], ptr @g, i64 0, i64 2), ptr %p
  store ptr getelementptr ([4 x i32], ptr @g, i32 0, i8 7), ptr %p
  store ptr getelementptr inrange(-8, 8) (i8, ptr @g, i64 8), ptr %p
  store <2 x ptr> getelementptr (i8, ptr @g, <2 x i64> <i64 1, i64 2>), ptr %p
  store <2 x ptr> getelementptr ([4 x i32], ptr @g, <2 x i64> <i64 1, i64 2>, i64 1), ptr %p
  store <2 x ptr> getelementptr (%pair, ptr @g, <2 x i64> <i64 1, i64 2>, <2 x i32> <i32 1, i32 1>), ptr %p
  store ptr bitcast (i8* @0 to i32*), ptr %p
  store ptr addrspacecast (ptr addrspace(1) @"odd name\01" to ptr), ptr %p
  store ptr addrspacecast (ptr addrspace(1) null to ptr), ptr %p
  store ptr inttoptr (i64 0 to ptr), ptr %p
  store ptr inttoptr (i64 ptrtoint (ptr @g to i64) to ptr), ptr %p
  store i64 ptrtoint (ptr inttoptr (i64 5 to ptr) to i64), ptr %p
  store i32 trunc (i64 ptrtoint (ptr @g to i64) to i32), ptr %p
  store i64 add nsw (i64 4, i64 ptrtoint (ptr @g to i64)), ptr %p
  store i64 sub (i64 ptrtoint (ptr @g to i64), i64 0), ptr %p
  store i8 xor (i8 trunc (i32 259 to i8), i8 1), ptr %p
  store <2 x i8> add (<2 x i8> <i8 1, i8 undef>, <2 x i8> <i8 1, i8 2>), ptr %p
  store float bitcast (i32 1065353216 to float), ptr %p
  store <2 x i32> bitcast (<2 x float> <float 1.0, float 2.0> to <2 x i32>), ptr %p
  store <2 x i32> bitcast (i64 5 to <2 x i32>), ptr %p
  store <2 x i32> bitcast (<4 x i16> splat (i16 -1) to <2 x i32>), ptr %p
  store i64 bitcast (<1 x i64> <i64 5> to i64), ptr %p
  store i8 extractelement (<2 x i8> <i8 1, i8 2>, i32 1), ptr %p
  store <2 x i8> insertelement (<2 x i8> zeroinitializer, i8 1, i32 1), ptr %p
  store <3 x i8> shufflevector (<2 x i8> <i8 1, i8 2>, <2 x i8> undef, <3 x i32> <i32 1, i32 poison, i32 2>), ptr %p
  store ptr dso_local_equivalent @floats, ptr %p
  store ptr no_cfi @floats, ptr %p
  store ptr ptrauth (ptr @g, i32 0, i64 0, ptr null), ptr %p
  ret void
}
