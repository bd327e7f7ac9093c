#include "CallCount.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>

std::optional<unsigned> countCalls(std::string_view text) {
  LLVMContextRef context = LLVMContextCreate();
  auto buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(text.data(), text.size(), "input");
  LLVMModuleRef module;
  std::optional<unsigned> calls;
  if (!LLVMParseIRInContext2(context, buffer, &module, nullptr)) {
    calls = 0;
    for (auto function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
      for (auto block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
        for (auto step = LLVMGetFirstInstruction(block); step; step = LLVMGetNextInstruction(step))
          *calls += LLVMIsACallInst(step) != nullptr;
  }
  LLVMDisposeMemoryBuffer(buffer);
  LLVMContextDispose(context);
  return calls;
}
