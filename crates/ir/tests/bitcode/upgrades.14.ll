; What LLVM 22 upgrades only in bitcode.
target triple = "x86_64-linux-gnu"
@a = global [8 x i32] zeroinitializer
@b = global [8 x i32] zeroinitializer
@m = global x86_mmx undef
define i32 @f(i1 %c, x86_mmx %mm) {
e:
  %x = select i1 and (i1 icmp ult (i32* getelementptr ([8 x i32], [8 x i32]* @a, i64 0, i64 4), i32* getelementptr ([8 x i32], [8 x i32]* @b, i64 0, i64 4)), i1 icmp ult (i32* getelementptr ([8 x i32], [8 x i32]* @b, i64 0, i64 1), i32* getelementptr ([8 x i32], [8 x i32]* @a, i64 0, i64 4))), i64 mul (i64 ptrtoint ([8 x i32]* @a to i64), i64 3), i64 add (i64 mul (i64 ptrtoint ([8 x i32]* @a to i64), i64 3), i64 mul (i64 ptrtoint ([8 x i32]* @a to i64), i64 3))
  %v = add <2 x i64> <i64 1, i64 lshr (i64 ptrtoint ([8 x i32]* @a to i64), i64 3)>, zeroinitializer
  %s = add <vscale x 2 x i64> shufflevector (<vscale x 2 x i64> insertelement (<vscale x 2 x i64> poison, i64 3, i32 0), <vscale x 2 x i64> poison, <vscale x 2 x i32> zeroinitializer), zeroinitializer
  %t = bitcast x86_mmx %mm to i64
  %u = call x86_mmx @llvm.x86.mmx.padd.b(x86_mmx %mm, x86_mmx %mm)
  br i1 %c, label %l, label %r
l:
  br label %r
r:
  %q = phi i32 [1, %e], [2, %l]
  %p = phi i64 [ lshr (i64 ptrtoint ([8 x i32]* @a to i64), i64 3), %e], [ udiv (i64 ptrtoint ([8 x i32]* @a to i64), i64 3), %l]
  store i64 shl (i64 ptrtoint ([8 x i32]* @a to i64), i64 3), i64* inttoptr (i64 or (i64 ptrtoint ([8 x i32]* @a to i64), i64 3) to i64*)
  ret i32 0
}
declare x86_mmx @llvm.x86.mmx.padd.b(x86_mmx, x86_mmx)
define void @g(i32 %x) {
  callbr void asm sideeffect "jmp ${1:l}", "r,i,~{dirflag}"(i32 %x, i8* blockaddress(@g, %b)) to label %a [label %b]
a:
  ret void
b:
  ret void
}
%0 = type { i32, %0* }
@vtable = constant { [2 x i8*] } zeroinitializer
declare i64 @llvm.aarch64.ldxr.p0i16(i16*)
define i8** @h(i16* %p, %0* byval(%0) %list) {
  %x = call i64 @llvm.aarch64.ldxr.p0i16(i16* %p)
  %next = getelementptr %0, %0* %list, i64 0, i32 1
  %pair = insertvalue { i64, i1 } { i64 sext (i32 ptrtoint (i64 (i16*)* bitcast (void (i32)* @g to i64 (i16*)*) to i32) to i64), i1 true }, i1 false, 1
  ret i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @vtable, i32 0, inrange i32 0, i32 1)
}

@shared = global i32 0

define i64 @two_branches_on_one_edge(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %old = phi i64 [ udiv (i64 ptrtoint (i32* @shared to i64), i64 3), %entry ], [ udiv (i64 ptrtoint (i32* @shared to i64), i64 3), %entry ]
  ret i64 %old
}
