; What compilers seldom write, and the printing tests lack.
@table = constant [4 x ptr] zeroinitializer
@0 = thread_local global i8 0
@alias = alias ptr, getelementptr (i8, ptr @table, i64 8)
declare void @take(...)

define void @f(ptr %p, i128 %wide, <2 x float> %v) {
  br label %later
earlier:
  %sum = fadd nnan <2 x float> %ahead, %ahead, !fpmath !0, !mine !0
  call void (...) @take(<2 x float> %ahead) [ "mine"(metadata !"text", <2 x float> %ahead), "empty"() ]
  ret void
later:
  %ahead = fneg reassoc <2 x float> %v
  %n = trunc nuw nsw i128 %wide to i8
  %s = alloca i8, i8 %n, align 4294967296, addrspace(3)
  %c = icmp samesign ult i128 %wide, -36893488147419103232
  %x = atomicrmw volatile usub_sat ptr @0, i8 1 syncscope("agent") release
  %y = atomicrmw fminimum ptr @alias, float 1.0 syncscope("singlethread") seq_cst
  call void (...) @take(ptr captures(address_is_null, ret: address, provenance) initializes((0, 4), (8, 12)) %p, i128 range(i128 1, 36893488147419103232) %wide, float nofpclass(nan pinf) 0.0) cold
  call void (...) @take(ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @table, i64 8), ptr ptrauth (ptr @take, i32 1, i64 5), ptr no_cfi @take, ptr dso_local_equivalent @take)
  call void (...) @take(x86_fp80 0xK3FFF8CCCCCCCCCCCCCCD, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM3FF00000000000003C90000000000000, <2 x half> <half 1.0, half 2.0>, target("mine", i8, 3) poison)
  br label %earlier
}

!0 = !{float 2.5}
