"""Drives headless Chromium through its DevTools pipe, so that keys, the history and the window's size are real."""

import json
import os
import subprocess
import tempfile
from contextlib import contextmanager

KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
HELPERS = """const all = (query) => [...document.querySelectorAll(query)];
             const texts = (query) => all(query).map((found) => found.textContent);"""


class Page:
    def __init__(self, process):
        self.process = process
        self.session = {}
        self.received = b""
        self.errors = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Page.enable")

    def wait_for(self, is_wanted):
        while True:
            while b"\0" not in self.received:
                more = self.process.stdout.read1()
                assert more, "Chromium has ended"
                self.received += more
            text, self.received = self.received.split(b"\0", 1)
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
            if is_wanted(message):
                return message

    def call(self, method, **params):
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode())
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        reply = self.wait_for(lambda message: "id" in message)
        assert "result" in reply, reply
        return reply["result"]

    def open(self, url):
        self.call("Page.navigate", url=url)
        self.wait_for(lambda message: message.get("method") == "Page.loadEventFired")

    def resize(self, width):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)

    def evaluate(self, script):
        """Returns the value of the script's last statement. The script can call `all(query)` and `texts(query)`."""
        reply = self.call("Runtime.evaluate", expression=f"{{{HELPERS}{script}}}", awaitPromise=True,
                          returnByValue=True)
        assert "exceptionDetails" not in reply and not self.errors, (reply, self.errors)
        return reply["result"].get("value")

    def texts(self, query):
        return self.evaluate(f"texts({json.dumps(query)})")

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def back(self):
        self.evaluate("new Promise((done) => { addEventListener('popstate', () => done()); history.back(); })")


@contextmanager
def browse():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        options = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync",
                   "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={home}/profile"]
        if os.geteuid() == 0:
            options.append("--no-sandbox")  # it refuses to start otherwise
        # The pipe is on descriptors 3 and 4. Chromium ends when it is closed.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *options]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              env={**os.environ, "HOME": home}) as process:
            yield Page(process)
