declare i32 @printf(ptr, ...) #7
declare float @llvm.sqrt.f32(float) nounwind
declare void @old() readonly argmemonly

define void @spelling(ptr %p, float %x, ...) {
  %a = call ccc i32 (ptr, ...) @printf(ptr %p, i32 1)
  %b = notail call cc 10 zeroext noundef range(i8 0, 255) i8 (i8) %p(i8 signext inreg 1)
  call cc 999 void %p(ptr dereferenceable(4) align(4) nocapture readonly nonnull "k"="v" "a" %p, ptr byval(i32) captures(provenance, ret: address_is_null) %p)
  %c = tail call nnan nofpclass(qnan snan pinf) float @llvm.sqrt(float nofpclass(96) %x)
  call void asm inteldialect "a\0A\09b", "~{memory}"() [ "one"(), "two"(i32 1, ptr %p) ]
  call addrspace(1) void null()
  musttail call void (ptr, float, ...) @spelling(ptr %p, float %x, ...)
  ret void
}

define void @groups_follow_the_functions() #1 {
  call void @old() cold
  call void @old() #7
  call void @old() memory(argmem: read)
  call void @old() #1 "x"="y"
  call void @old() #99
  ret void
}

define void @groups_restart() {
  call void @old() "x"="y" noinline
  ret void
}

define ptr addrspace(1) @relocation(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @old, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %a, ptr addrspace(1) %b) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  ret ptr addrspace(1) %r
}

attributes #1 = { noinline }
attributes #7 = { nounwind }
