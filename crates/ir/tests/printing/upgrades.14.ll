declare void @llvm.x86.sse.storeu.ps(i8*, <4 x float>)
declare void @llvm.x86.sse2.storeu.dq(i8*, <16 x i8>)

define void @stores(i8* %p, <4 x float> %floats, <16 x i8> %bytes) {
  call void @llvm.x86.sse.storeu.ps(i8* %p, <4 x float> %floats)
  call void @llvm.x86.sse2.storeu.dq(i8* %p, <16 x i8> %bytes)
  call void @llvm.x86.sse2.storeu.dq(i8* null, <16 x i8> %bytes)
  ret void
}
