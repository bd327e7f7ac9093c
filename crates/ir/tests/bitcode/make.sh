#!/usr/bin/env bash
# Makes the bitcode and objects here, and for each .bc a .txt of what the real opt prints.
# Usage: make.sh LLVM-14-BIN LLVM-22-BIN, with clang-14 and clang-22 on the PATH.
set -euo pipefail
cd "$(dirname "$0")"
old=$1 new=$2

"$old/llvm-as" <upgrades.14.ll >upgrades.14.bc
"$old/llvm-as" <../printing/typed-pointers.14.ll >typed-pointers.14.bc
for source in rare.22.ll ../printing/{calls,constants,instructions,debug-info}.22.ll; do
  "$new/llvm-as" <"$source" >"$(basename "$source" .ll).bc"
done
"$new/llvm-as" -disable-verify <../printing/operand-order.22.ll >operand-order.22.bc

debug=(-c -g -O2 -fdebug-compilation-dir=/src)
clang-14 "${debug[@]}" --target=x86_64-linux-gnu -flto=thin loops.c -o loops.14.bc
clang-22 "${debug[@]}" --target=x86_64-linux-gnu -flto loops.c -o loops.22.bc
clang-14 "${debug[@]}" --target=x86_64-windows-msvc -emit-llvm shapes.cpp -o shapes.14.bc
clang-22 "${debug[@]}" --target=arm64-apple-macosx -emit-llvm shapes.cpp -o shapes.22.bc
"$new/llvm-dis" <loops.22.bc >loops.22.ll

for bitcode in *.bc; do
  flags=(-disable-output)
  [[ $bitcode == operand-order.* ]] && flags+=(-disable-verify)
  "$new/opt" -passes='print<cost-model>' "${flags[@]}" "$bitcode" 2>&1 |
    sed -n 's/^Cost Model: .* for instruction: //; /^  /p' >"${bitcode%.bc}.txt"
done

# Some thousands of stores to a variable with a long name.
name=$(printf 'n%.0s' {1..16000})
"$new/opt" -passes='loop-unroll<O3>' -unroll-count=6000 -unroll-threshold=1000000 -o long-text.bitcode <<EOF
@$name = global i8 0
define void @f() {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ], [ %3, %1 ]
  store volatile i8 0, ptr @$name
  %3 = add i32 %2, 1
  %4 = icmp eq i32 %3, 6000
  br i1 %4, label %5, label %1
5:
  ret void
}
EOF

object=(clang-22 -c -Wno-override-module add.ll)
"${object[@]}" --target=x86_64-linux-gnu -flto -ffat-lto-objects -o fat-lto.o
"${object[@]}" --target=armv7-linux-gnueabi -fembed-bitcode -o elf.o
"${object[@]}" --target=arm64-apple-macosx -fembed-bitcode -o mach-o.o
"${object[@]}" --target=x86_64-windows-msvc -fembed-bitcode -o coff.o
"${object[@]}" --target=x86_64-linux-gnu -o plain.o
