// Asks libLLVM about its subtargets. Builds against LLVM 12, 14 and 22, with -fno-access-control.
//
// Each line of input is a question, with tabs between its fields. Each answer ends with a line "end".
//
//   tables TRIPLE                           every feature and CPU of the triple's target
//   triple TRIPLE                           how the triple is read, after normalization
//   verbatim TRIPLE                         how the triple is read as it stands
//   layout TRIPLE                           the default data layout
//   subtarget TRIPLE CPU FEATURES KEY=VALUE...  the subtarget of a function with those attributes

#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#if LLVM_VERSION_MAJOR >= 14
#include "llvm/MC/TargetRegistry.h"
#else
#include "llvm/Support/TargetRegistry.h"
#endif
#include <csetjmp>
#include <dlfcn.h>
#include <iostream>
#include <unistd.h>

static_assert(LLVM_VERSION_MAJOR == RELEASE, "the headers and the library are of different releases");

using namespace llvm;

static codegen::RegisterCodeGenFlags codegenFlags;
static std::jmp_buf nextQuestion;

#if LLVM_VERSION_MAJOR >= 14
using Reason = const char *;
#else
using Reason = const std::string &;
#endif

static void onFatalError(void *, Reason reason, bool) {
  outs() << "fatal " << reason << "\n";
  std::longjmp(nextQuestion, 1);
}

struct StopOnError : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    if (diagnostic.getSeverity() == DS_Error)
      onFatalError(nullptr, "an error was diagnosed", false);
    return true;
  }
};

static std::unique_ptr<TargetMachine> machine(StringRef name, StringRef cpu, StringRef features) {
  Triple triple(Triple::normalize(name));
  std::string error;
  const Target *target = TargetRegistry::lookupTarget("", triple, error);
  if (!target)
    onFatalError(nullptr, error.c_str(), false);
  TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
#if LLVM_VERSION_MAJOR >= 21
  const Triple &key = triple;
#else
  std::string key = triple.str();
#endif
  // As in opt, the optimization level is none. A higher one gives PowerPC more features.
  return std::unique_ptr<TargetMachine>(target->createTargetMachine(key, cpu, features, options, {}, {}, {}));
}

static void printSet(const MCSubtargetInfo &info, const FeatureBitset &set) {
  std::string line;
  for (const SubtargetFeatureKV &feature : info.ProcFeatures)
    if (set[feature.Value])
      line.append(" ").append(feature.Key);
  outs() << line << "\n";
}

static void tables(StringRef triple) {
  auto target = machine(triple, "", "");
  const MCSubtargetInfo &info = *target->getMCSubtargetInfo();
  for (const SubtargetFeatureKV &feature : info.ProcFeatures) {
    outs() << "feature " << feature.Key;
    printSet(info, feature.Implies.getAsBitset());
  }
  for (const SubtargetSubTypeKV &cpu : info.ProcDesc) {
    outs() << "has " << cpu.Key;
    printSet(info, cpu.Implies.getAsBitset());
    outs() << "tunes " << cpu.Key;
    printSet(info, cpu.TuneImplies.getAsBitset());
  }
#if LLVM_VERSION_MAJOR >= 20
  for (StringRef name : info.ProcNames)
    outs() << "name " << name << "\n";
#endif
}

static void describe(const Triple &triple) {
  outs() << "arch " << Triple::getArchTypeName(triple.getArch())
         << "\nos " << Triple::getOSTypeName(triple.getOS())
         << "\nenvironment " << Triple::getEnvironmentTypeName(triple.getEnvironment()) << "\nformat "
         << (triple.isOSBinFormatMachO() ? "macho" : triple.isOSBinFormatCOFF() ? "coff" : "elf") << "\n";
}

// What opt makes of the value of -mattr.
static std::string asFlag(StringRef value) {
  SmallVector<StringRef, 8> switches;
  value.split(switches, ',');
  SubtargetFeatures features;
  for (StringRef name : switches)
    features.AddFeature(name);
  return features.getString();
}

static void subtarget(ArrayRef<StringRef> fields) {
  std::string features = asFlag(fields[3]);
  auto target = machine(fields[1], fields[2], features);
  outs() << "function\n";
  LLVMContext context;
  context.setDiagnosticHandler(std::make_unique<StopOnError>());
  Module module("", context);
  FunctionType *type = FunctionType::get(Type::getVoidTy(context), false);
  Function *function = Function::Create(type, Function::ExternalLinkage, "f", module);
  for (StringRef attribute : fields.drop_front(4))
    function->addFnAttr(attribute.split('=').first, attribute.split('=').second);
  codegen::setFunctionAttributes(fields[2], features, module);
  const MCSubtargetInfo &info = *target->getSubtargetImpl(*function);
  outs() << "cpu " << info.getCPU() << "\ntune " << info.getTuneCPU() << "\nfeatures";
  printSet(info, info.getFeatureBits());
}

static void answer(StringRef question) {
  SmallVector<StringRef, 8> fields;
  question.split(fields, '\t');
  if (fields[0] == "tables") {
    tables(fields[1]);
  } else if (fields[0] == "triple") {
    describe(Triple(Triple::normalize(fields[1])));
  } else if (fields[0] == "verbatim") {
    describe(Triple(fields[1]));
  } else if (fields[0] == "layout") {
    auto target = machine(fields[1], "", "");
    outs() << "layout " << target->createDataLayout().getStringRepresentation() << "\n";
  } else {
    subtarget(fields);
  }
}

// The arguments name the back ends, as LLVM does.
int main(int count, char **names) {
  for (int index = 1; index < count; index++)
    for (const char *part : {"TargetInfo", "Target", "TargetMC"})
      if (void *initialize = dlsym(RTLD_DEFAULT, (std::string("LLVMInitialize") + names[index] + part).c_str()))
        reinterpret_cast<void (*)()>(initialize)();
  install_fatal_error_handler(onFatalError);
  // Warnings belong to the answer, in the order in which they were printed.
  dup2(STDOUT_FILENO, STDERR_FILENO);
  outs().SetUnbuffered();
  static std::string question;
  while (std::getline(std::cin, question)) {
    if (!setjmp(nextQuestion))
      answer(question);
    outs() << "end\n";
  }
}
