%7 = type { i8 }
%3 = type { i16 }

define <4 x float> @flags(i32 %a, <4 x float> %v, ptr %p) {
  %b = add nsw nuw i32 %a, 1
  %c = or disjoint i32 %a, %b
  %d = lshr exact i32 %c, 1
  %e = zext nneg i32 %d to i64
  %f = trunc nsw nuw i64 %e to i8
  %g = icmp samesign ult i8 %f, 3
  %h = fcmp nsz nnan ult <4 x float> %v, zeroinitializer
  %i = fadd afn contract arcp nsz ninf nnan reassoc <4 x float> %v, %v
  %j = select ninf <4 x i1> %h, <4 x float> %v, <4 x float> %i
  %k = getelementptr nuw nusw inbounds i8, i8* %p, i64 %e
  %l = getelementptr nuw nusw i8, ptr %p
  %m = fneg fast <4 x float> %j
  %n = freeze <4 x float> %m
  %o = ptrtoaddr ptr %p to i64
  ret <4 x float> %n
}

define void @names(i32, i32 %"a b", i32 %5) {
  add i32 %0, %5
  %10 = add i32 %7, %"a b"
  %"plain" = add i32 %10, 1
  %"1st" = add i32 %plain, 1
  %a$b = add i32 %"1st", 1
  %"\22\5C\e9" = add i32 %a$b, 1
  alloca %7
  alloca %3
  br label %20
20:
  ret void
}

define void @vectors(<4 x i8> %v, <vscale x 2 x i8> %s, { i8, [2 x i8] } %r) {
  %a = shufflevector <4 x i8> %v, <4 x i8> undef, <2 x i32> <i32 0, i32 0>
  %b = shufflevector <4 x i8> %v, <4 x i8> %v, <2 x i32> <i32 undef, i32 7>
  %c = shufflevector <4 x i8> %v, <4 x i8> %v, <2 x i32> splat (i32 1)
  %d = shufflevector <vscale x 2 x i8> %s, <vscale x 2 x i8> %s, <vscale x 4 x i32> undef
  %e = extractelement <4 x i8> %v, i64 1
  %f = insertelement <4 x i8> %v, i8 %e, i8 %e
  %g = extractvalue { i8, [2 x i8] } %r, 1, 1
  %h = insertvalue { i8, [2 x i8] } %r, i8 %g, 0
  ret void
}

define void @memory(ptr %p, i64 %n) {
  %a = alloca i64, i32 1
  %b = alloca { i8, i16 }, i64 1
  %c = alloca inalloca <3 x i32>, i64 %n, addrspace(2)
  %d = load volatile i64, ptr %p
  %e = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store [3 x i16] undef, ptr %p
  store atomic i8 0, ptr %p syncscope("") seq_cst, align 1
  %f = cmpxchg weak volatile ptr %p, i64 0, i64 1 acq_rel monotonic
  %g = atomicrmw volatile fadd ptr %p, float 1.0 syncscope("singlethread") release
  fence seq_cst
  %h = va_arg ptr %p, i32
  ret void
}

define i32 @branches(i32 %x, i1 %c) {
entry:
  br i1 %c, label %loop, label %"the end"
loop:
  %i = phi i32 [0, %entry], [%next, %loop], [%next, %loop]
  %next = add i32 %i, 1
  switch i32 %i, label %loop [ i32 1, label %jump  i32 4294967295, label %loop ]
jump:
  indirectbr ptr blockaddress(@branches, %asm), [label %asm]
asm:
  callbr void asm "", "!i"() to label %"the end" [label %never]
never:
  unreachable
"the end":
  ret i32 %x
}

declare void @may_throw()

define void @itanium() personality ptr null {
  invoke fastcc void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @may_throw]
  resume { ptr, i32 } %e
done:
  ret void
}

define void @windows() personality ptr null {
  invoke void @may_throw() to label %done unwind label %switch
switch:
  %s = catchswitch within none [label %catch] unwind label %clean
catch:
  %c = catchpad within %s [ptr null, i32 64]
  call void @may_throw() [ "funclet"(token %c) ]
  catchret from %c to label %done
clean:
  %k = cleanuppad within none []
  cleanupret from %k unwind to caller
done:
  ret void
}
