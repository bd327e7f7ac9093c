import os

import lit.formats
from lit.llvm import llvm_config


class Subclass(lit.formats.ShTest):
    def execute(self, test, lit_config):
        return super().execute(test, lit_config)


Format = Subclass if "subclass" in lit_config.params else lit.formats.ShTest
config.name = "Calls"
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs"]
config.test_format = Format(execute_external=True)
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.project_obj_root, "test")

config.substitutions.append(("%greeting", lit_config.params["greeting"]))
llvm_config.use_default_substitutions()
llvm_config.with_environment("PATH", config.llvm_tools_dir, append_path=True)
llvm_config.add_tool_substitutions(
    ["tally-calls", "llc", "opt"],
    [os.path.join(config.project_obj_root, "bin"), config.llvm_tools_dir],
)
