"""A copy of an example, and the running viewer."""

import os
import queue
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
PATIENCE = 120  # seconds


class Example:
    def __init__(self, name="viewer"):
        self.original = REPOSITORY / "examples" / name
        self.scratch = tempfile.TemporaryDirectory(prefix=f"{name} test ")
        self.root = Path(self.scratch.name)
        self.assets = self.root / "source" / "assets"
        self.program = self.root / "build" / name
        shutil.copytree(self.original, self.assets.parent)
        subprocess.run(["cmake", "-S", self.assets.parent, "-B", self.program.parent, "-G", "Ninja",
                        "--log-level=NOTICE", "-DCMAKE_PREFIX_PATH=" + os.environ["ASSETNINJA_PREFIX"]], check=True)

    def reset(self):
        shutil.rmtree(self.assets)
        shutil.copytree(self.original / "assets", self.assets)
        self.build()

    def edit(self, path, old, new):
        text = (self.assets / path).read_text()
        assert old in text, f"{path} has no {old}"
        (self.assets / path).write_text(text.replace(old, new, 1))

    def build(self, succeeds=True):
        result = subprocess.run(["ninja", "-C", self.program.parent, f"-j{os.cpu_count()}"], text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                env={**os.environ, "ASSETNINJA_CACHE": "off"})
        assert (result.returncode == 0) == succeeds, result.stdout


class Viewer:
    """It always runs with the validation layer."""

    def __init__(self, example, *arguments, **variables):
        environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true", **variables}
        self.process = subprocess.Popen([example.program, "--validate", *arguments], text=True, env=environment,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.printed = ""
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.printed += line
                self.lines.put(line.strip())
        self.lines.put(None)

    def wait_for(self, start):
        """Returns the rest of the next line that starts so."""
        try:
            while (line := self.lines.get(timeout=PATIENCE)) is not None:
                if line.startswith(start):
                    return line[len(start):]
        except queue.Empty:
            pass
        raise AssertionError(f"the viewer did not say '{start}':\n{self.printed}")

    def wait(self):
        status = self.process.wait(PATIENCE)
        self.reader.join()
        return status

    def stop(self):
        self.process.terminate()
        return self.wait()
