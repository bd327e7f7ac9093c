define void @memory(ptr %p, <2 x ptr> %ps, <2 x i1> %m, <2 x i64> %v) {
  %a = alloca i32
  %b = bitcast i32* %a to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %b)
  call void @llvm.lifetime.end.p0(i64 4, ptr %p)
  %c = tail call <2 x i64> @llvm.masked.load.v2i64.p0v2i64(ptr nonnull %p, i32 8, <2 x i1> %m, <2 x i64> %v)
  call void @llvm.masked.store.v2i64.p0(<2 x i64> %v, ptr %p, i32 1, <2 x i1> %m)
  %d = call <2 x i64> @llvm.masked.gather.v2i64(<2 x ptr> %ps, i32 0, <2 x i1> %m, <2 x i64> %v)
  call void @llvm.masked.scatter.v2i64.v2p0(<2 x i64> %v, <2 x ptr> %ps, i32 4, <2 x i1> %m)
  call void @llvm.memcpy.p0i8.p0i8.i32(ptr %p, ptr %b, i32 4, i32 2, i1 false) cold
  %e = call i32 @llvm.objectsize.i32(ptr %p, i1 true)
  call void @llvm.var.annotation(ptr %p, ptr %p, ptr %p, i32 1)
  ret void
}

define void @names(i32 %x, <4 x i32> %v, <4 x float> %f) {
  %a = call i32 @llvm.ctlz.i32(i32 %x)
  %b = call <4 x i32> @llvm.smax.v8i16(<4 x i32> %v, <4 x i32> %v)
  %c = call fast float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float 0.0, <4 x float> %f)
  %d = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %v, <4 x i32> %v, i32 -1)
  %e = call <4 x i32> @llvm.experimental.vector.reverse.v4i32(<4 x i32> %d)
  %g = call <4 x float> @llvm.arm.neon.vrintz.v4f32(<4 x float> %f)
  %h = call <4 x float> @llvm.aarch64.neon.addp.v4f32(<4 x float> %f, <4 x float> %f)
  %i = tail call i32 @llvm.arm.rbit(i32 %x)
  %j = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %v, <4 x i1> undef, i32 %x)
  ret void
}

%pair = type { i32, i1 }

define %pair @types(i32 %x, <4 x i32> %v, <4 x float> %f) {
  %a = tail call %pair @llvm.sadd.with.overflow.i32(i32 noundef %x, i32 %x) cold, !note !{}
  %b = tail call <4 x float> @llvm.x86.sse41.insertps(<4 x float> %f, <4 x float> %f, i32 17)
  %c = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %v, <4 x i32> %v, <4 x i32> undef)
  %d = call <4 x i32> @llvm.x86.avx2.vpdpwsud.128(<4 x i32> %v, <4 x i32> %v, <4 x i32> %c)
  ret %pair %a
}

declare %pair @llvm.sadd.with.overflow.i32(i32, i32)

define <4 x i32> @x86(<4 x i32> %v, <16 x i8> %b, i8 %m, ptr %p) {
  %c = call <4 x i32> @llvm.x86.sse41.pmaxsd(<4 x i32> %v, <4 x i32> %v)
  %d = call <4 x i32> @llvm.x86.sse41.pmovsxbd(<16 x i8> %b)
  %e = call <2 x i64> @llvm.x86.sse2.pmulu.dq(<4 x i32> %c, <4 x i32> %d)
  %f = call <4 x i32> @llvm.x86.avx512.mask.padd.d.128(<4 x i32> %c, <4 x i32> %d, <4 x i32> %v, i8 %m)
  %g = call <4 x i32> @llvm.x86.avx512.mask.padd.d.128(<4 x i32> %f, <4 x i32> %d, <4 x i32> %v, i8 %m)
  %h = call <16 x i8> @llvm.x86.avx512.mask.pshuf.b.128(<16 x i8> %b, <16 x i8> %b, <16 x i8> %b, i16 -1)
  %i = call <2 x double> @llvm.x86.sse2.cvtdq2pd(<4 x i32> %v)
  call void @llvm.x86.sse2.storeu.dq(ptr %p, <16 x i8> %h)
  ret <4 x i32> %g
}

declare <4 x i32> @llvm.x86.avx512.mask.padd.d.128(<4 x i32>, <4 x i32>, <4 x i32>, i8)
