"""Headless Firefox, over its Marionette protocol. Playwright can only drive a build of its own."""

import json
import shutil
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager


def find_firefox():
    return shutil.which("firefox") or shutil.which("firefox-esr")


@contextmanager
def running_firefox(profile):
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [find_firefox(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            while not (port.exists() and port.read_text()):
                assert process.poll() is None, "Firefox did not start"
                time.sleep(0.1)
            address = "127.0.0.1", int(port.read_text())
            with socket.create_connection(address, 60) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._call("NewSession")
        self._call("SetWindowRect", width=1000, height=1200)

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1), b":"))
        return json.loads(self._stream.read(int(length)))

    def _call(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result.get("value")

    def goto(self, url):
        self._call("Navigate", url=url)

    def evaluate(self, expression):
        return self._call("ExecuteScript", script=f"return {expression}", args=[])

    def picture(self, css):
        (element,) = self._call("FindElement", using="css selector", value=css).values()
        return b64decode(self._call("TakeScreenshot", id=element, full=False))
