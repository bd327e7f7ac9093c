import os

import lit.formats


class Subclass(lit.formats.GoogleTest):
    def execute(self, test, lit_config):
        return super().execute(test, lit_config)


Format = Subclass if "subclass" in lit_config.params else lit.formats.GoogleTest
config.name = "Calls-Unit"
config.test_format = Format(".", "Tests")
config.test_exec_root = os.path.join(config.project_obj_root, "unittests")
config.test_source_root = config.test_exec_root
if "faults" in lit_config.params:
    config.environment["WANT_FAULTS"] = "1"
