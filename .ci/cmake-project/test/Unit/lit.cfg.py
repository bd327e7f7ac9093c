import os

import lit.formats

config.name = "Calls-Unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_exec_root = os.path.join(config.project_obj_root, "unittests")
config.test_source_root = config.test_exec_root
if "faults" in lit_config.params:
    config.environment["WANT_FAULTS"] = "1"
