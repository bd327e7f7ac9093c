@external = external global [4096 x i32]
@local = dso_local global [4096 x i32] zeroinitializer
@internal = internal global [4096 x i32] zeroinitializer
@weak = extern_weak global [4096 x i32]
@hidden = external hidden global [4096 x i32]
@threaded = thread_local global [4096 x i32] zeroinitializer
declare i32 @personality(...)
declare void @nullary()
declare i32 @variadic(ptr, ...)
declare i64 @ternary(i64, ptr, double)
declare float @sqrtf(float)
declare float @fabsf(float)
declare float @sinf(float)
declare float @cosf(float)
declare float @tanf(float)
declare float @expf(float)
declare float @exp2f(float)
declare float @floorf(float)
declare float @logf(float)
declare double @sqrt(double)
declare double @fabs(double)
declare double @sin(double)
declare double @tanh(double)
declare double @ceil(double)
declare double @round(double)
declare double @cbrt(double)
declare double @pow(double, double)
declare double @fmin(double, double)
declare double @copysign(double, double)
declare double @atan2(double, double)
declare double @fmod(double, double)
declare void @llvm.unheard.pair(i32, i32)
declare <4 x i32> @llvm.unheard.vectors(<4 x i32>, <4 x i32>)
declare float @llvm.unheard.sum(<8 x float>)
declare void @llvm.unheard.scalable(<vscale x 4 x i32>)
declare i32 @abs(i32)
declare i32 @ffs(i32)
declare i32 @putchar(i32)
!0 = !{i32 1}
!1 = !{float 2.5}
