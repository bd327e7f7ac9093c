define void @f() {
  alloca <8 x i1>
  load <8 x i1>, <8 x i1>* null
  alloca <64 x i1>
  load <64 x i1>, <64 x i1>* null
  alloca <3 x i24>
  load <3 x i24>, <3 x i24>* null
  alloca <2 x i64>
  load <2 x i64>, <2 x i64>* null
  alloca <3 x x86_fp80>
  load <3 x x86_fp80>, <3 x x86_fp80>* null
  alloca <vscale x 4 x i1>
  load <vscale x 4 x i1>, <vscale x 4 x i1>* null
  alloca x86_fp80
  load x86_fp80, x86_fp80* null
  alloca i1
  load i1, i1* null
  alloca i200
  load i200, i200* null
  alloca { i8, <4 x i2> }
  load { i8, <4 x i2> }, { i8, <4 x i2> }* null
  ret void
}
