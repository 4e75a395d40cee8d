"""What only Python builders have: the launcher and imported modules. sdk_test.cpp covers the rest of the SDK."""

import json
import os
import py_compile
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SDK = Path(__file__).resolve().parents[3] / "builders" / "sdk" / "python"
DESCRIBE = {"request": "describe", "protocol": 1}
CREATE_JOBS: dict[str, object] = {
    "request": "create_jobs", "source": "a", "file": "", "source_dirs": [], "platform": "", "settings": {}}


class LaunchTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return str(self.folder / name)

    def launch(self, script: str, *requests: object) -> list[Any]:
        """The replies of `script`, with its output unbuffered, as it is in many containers."""
        result = subprocess.run([sys.executable, "-B", "-u", SDK / "launch.py", self.write("script.py", script), "one"],
                                input="".join(json.dumps(request) + "\n" for request in requests),
                                capture_output=True, encoding="utf-8")
        self.log = result.stderr
        self.assertEqual(result.returncode, 0, self.log)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def serve(self, start: str, create_jobs: str, *requests: object) -> list[Any]:
        return self.launch(f"{start}\nimport assetninja\ndef create_jobs(request):\n    {create_jobs}\n"
                           "assetninja.serve(patterns=['*'], create_jobs=create_jobs, process_job=print)", *requests)

    def test_a_script_without_the_sdk_runs_as_it_would_alone(self) -> None:
        replies = self.launch("import json, sys, __main__\nfor line in sys.stdin:\n"
                              "    print(json.dumps([__name__, __main__.__file__, sys.argv[1:], sys.path[0]]))", {})
        self.assertEqual(replies, [["__main__", str(self.folder / "script.py"), ["one"], str(self.folder)]])

    def test_prints_before_the_sdk_is_imported_go_to_the_log(self) -> None:
        [reply] = self.serve("print('a banner', flush=True)", "pass", DESCRIBE)
        self.assertEqual(reply["patterns"], ["*"])
        self.assertIn("a banner", self.log)

    def test_modules_imported_at_the_start_are_files_but_the_standard_library_is_not(self) -> None:
        helper = self.write("helper.py", "import csv, zlib")
        [reply] = self.serve("import helper", "pass", DESCRIBE)
        self.assertEqual([file for file in reply["files"] if SDK not in Path(file).parents], [helper])

    def test_a_module_imported_in_a_request_is_told_once(self) -> None:
        helper = self.write("helper.py", "")
        replies = self.serve("", "if request.source == 'b': import helper",
                             CREATE_JOBS, dict(CREATE_JOBS, source="b"), CREATE_JOBS)
        self.assertEqual([reply.get("loaded", []).count(helper) for reply in replies], [0, 1, 0])

    def test_a_module_that_fails_to_import_is_told(self) -> None:
        helper = self.write("helper.py", "def")
        [reply] = self.serve("", "import helper", CREATE_JOBS)
        self.assertIn(helper, reply["loaded"])
        self.assertIn("SyntaxError", reply["diagnostics"][0]["message"])

    def test_a_stale_pyc_file_is_not_used(self) -> None:
        helper = self.write("helper.py", "WORD = 'old'")
        py_compile.compile(helper, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
        saved = os.stat(helper).st_mtime_ns
        self.write("helper.py", "WORD = 'new'")
        os.utime(helper, ns=(saved, saved))
        [reply] = self.serve("import helper", "request.warn(helper.WORD)", CREATE_JOBS)
        self.assertEqual(reply["diagnostics"][0]["message"], "new")

    def test_exit_and_parameters_that_are_not_json_fail_one_request(self) -> None:
        for body, cause in (("raise SystemExit('enough')", "enough"),
                            ("request.add_job('main', {'a': {1}})", "not JSON serializable")):
            with self.subTest(body):
                failed, described = self.serve("", body, CREATE_JOBS, DESCRIBE)
                self.assertIn(cause, failed["diagnostics"][0]["message"])
                self.assertIn("script.py" if cause == "enough" else "Traceback", self.log)
                self.assertEqual(described["patterns"], ["*"])

    def test_the_sdk_imports_no_slow_module(self) -> None:
        [loaded] = self.launch("import json, sys, assetninja\nprint(json.dumps(list(sys.modules)))")
        self.assertEqual({"dataclasses", "inspect", "subprocess", "traceback"} & set(loaded), set())


if __name__ == "__main__":
    unittest.main()
