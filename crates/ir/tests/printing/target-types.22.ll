; The alignments of target types.
define void @f(ptr %p) {
  load target("riscv.vector.tuple", <vscale x 8 x i8>, 2), ptr %p
  load target("riscv.vector.tuple", <vscale x 1 x i8>, 3), ptr %p
  load target("riscv.vector.tuple", <vscale x 16 x i8>, 4), ptr %p
  load target("amdgcn.named.barrier", 0), ptr %p
  load target("spirv.Type", 1, 24, 8), ptr %p
  load target("spirv.Type", 1, 0, 0), ptr %p
  load target("spirv.Padding", 12), ptr %p
  load target("spirv.Image"), ptr %p
  load target("aarch64.svcount"), ptr %p
  ret void
}
