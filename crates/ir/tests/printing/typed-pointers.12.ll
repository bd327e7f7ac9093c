%node = type { i32, %node* }
@g = global [4 x i32] zeroinitializer

declare i32 @llvm.ctlz.i32(i32)
declare i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32>)
declare void @llvm.lifetime.start(i64, i8*)

define void @f(%node* %n, i8 addrspace(1)* %q, <2 x i32> %v, void (i8*)* %callee) {
  %a = getelementptr inbounds %node, %node* %n, i32 0, i32 1
  %b = load %node*, %node** %a
  %c = bitcast %node* %b to i64*
  %d = load i64, i64* %c
  %e = getelementptr i8, i8 addrspace(1)* %q, <2 x i32> <i32 1, i32 1>
  %f = shufflevector <2 x i32> %v, <2 x i32> undef, <2 x i32> <i32 1, i32 undef>
  %g = atomicrmw add i64* %c, i64 1 monotonic
  %h = load i32, i32* getelementptr inbounds ([4 x i32], [4 x i32]* @g, i64 0, i64 0)
  %i = load i32, i32* getelementptr ([4 x i32], [4 x i32]* @g, i64 0, i64 1)
  %j = add i32 zext (i8 -1 to i32), mul (i32 2, i32 3)
  call void %callee(i8* nocapture bitcast ([4 x i32]* @g to i8*)) nounwind
  %k = call i32 @llvm.ctlz.i32(i32 %h)
  %l = call i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32> %v)
  call void @llvm.lifetime.start(i64 1, i8* null)
  ret void
}
