; Unknown intrinsics, those of targets with no cost model, and old ones of either kind.
declare void @llvm.mine(i32)
declare i32 @llvm.x86.mine(i32)
declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.rotate.b32(i32, i32)
declare i32 @llvm.nvvm.bitcast.f2i(float)
declare i32 @llvm.nvvm.clz.i(i32)
declare i32 @llvm.nvvm.brev32(i32)
declare i32 @llvm.nvvm.popc.i(i32)
declare float @llvm.nvvm.fabs.f(float)
declare ptr @llvm.nvvm.ptr.shared.to.gen.p0.p3(ptr addrspace(3))
declare <4 x float> @llvm.wasm.fma.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare float @llvm.amdgcn.ldexp.f32(float, i32)
declare bfloat @llvm.aarch64.neon.bfcvt(float)
declare void @llvm.lifetime.start.p0(i64, ptr)

define void @f(i32 %a, float %x, <4 x float> %v, <vscale x 2 x i32> %s, ptr addrspace(3) %p) {
  call void @llvm.mine(i32 %a) cold
  %mine = call i32 @llvm.x86.mine(i32 %a)
  %vl = call i64 @llvm.riscv.vsetvli(i64 4, i64 2, i64 0)
  %add = call <vscale x 2 x i32> @llvm.riscv.vadd(<vscale x 2 x i32> poison, <vscale x 2 x i32> %s, i32 %a, i64 %vl)
  %max = call <4 x float> @llvm.ppc.vsx.xvmaxsp(<4 x float> %v, <4 x float> %v)
  %class = call i32 @llvm.s390.tdc(float %x, i64 1)
  %size = call i32 @llvm.wasm.memory.size(i32 0)
  call void @llvm.nvvm.barrier0()
  %rotated = call i32 @llvm.nvvm.rotate.b32(i32 %a, i32 %size)
  %bits = call i32 @llvm.nvvm.bitcast.f2i(float %x)
  %zeros = call i32 @llvm.nvvm.clz.i(i32 %a)
  %reversed = call i32 @llvm.nvvm.brev32(i32 %a)
  %ones = call i32 @llvm.nvvm.popc.i(i32 %a)
  %abs = call float @llvm.nvvm.fabs.f(float %x)
  %generic = call ptr @llvm.nvvm.ptr.shared.to.gen.p0.p3(ptr addrspace(3) %p)
  %fma = call <4 x float> @llvm.wasm.fma.v4f32(<4 x float> %v, <4 x float> %v, <4 x float> %v)
  %scaled = call float @llvm.amdgcn.ldexp.f32(float %x, i32 %a)
  %short = call bfloat @llvm.aarch64.neon.bfcvt(float %x)
  ret void
}

declare <8 x i16> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float>, <4 x float>)
declare <4 x float> @llvm.x86.avx512bf16.dpbf16ps.128(<4 x float>, <4 x i32>, <4 x i32>)

define <8 x i16> @bfloat(<4 x float> %v, <4 x i32> %pairs) {
  %dot = call <4 x float> @llvm.x86.avx512bf16.dpbf16ps.128(<4 x float> %v, <4 x i32> %pairs, <4 x i32> %pairs)
  %short = call <8 x i16> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float> %v, <4 x float> %dot)
  ret <8 x i16> %short
}
