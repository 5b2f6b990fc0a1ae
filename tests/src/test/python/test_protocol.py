"""Jupyter's own conformance tests. EvaluationTest runs them."""

import jupyter_kernel_test


class FlinkbookKernelTests(jupyter_kernel_test.KernelTests):
    kernel_name = "flinkbook"
    language_name = "java"
    file_extension = ".jsh"
    code_hello_world = 'System.out.println("hello, world");'
    code_stderr = 'System.err.println("trouble");'
    code_generate_error = 'throw new IllegalStateException("boom");'
    code_inspect_sample = "Math.floorMod"
    code_execute_result = ({"code": "6 * 7", "result": "42"},)
    code_display_data = ({"code": 'display("<b>bold</b>", "text/html");', "mime": "text/html"},)
    completion_samples = ({"text": "Math.floorM", "matches": {"floorMod("}},)
    complete_code_samples = ("int n = 1;", "1 + 1", "%flink")
    incomplete_code_samples = ("class Open {", "List.of(1,")
    invalid_code_samples = ("int n = );",)
