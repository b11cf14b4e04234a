"""Drives the headless browser named by FIREFOX through Marionette, which is built into it."""

from __future__ import annotations

import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from browser import Browser

# It picks a free port, and looks up no host.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}


class Firefox(Browser):
    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory()
        folder = Path(self.profile.name)
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()
        )
        (folder / "user.js").write_text("".join(lines))
        self.process = subprocess.Popen(
            [os.environ["FIREFOX"], "--headless", "--marionette", "--no-remote", "--profile", str(folder)],
            env={**os.environ, "HOME": str(folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port, deadline = folder / "MarionetteActivePort", time.monotonic() + 120
        while not (port.exists() and port.read_text()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError("Firefox did not start")
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.send("WebDriver:NewSession")
        self.send("WebDriver:SetWindowRect", width=1280, height=900)

    def close(self) -> None:
        self.send("Marionette:Quit")
        self.stream.close()
        self.process.wait()
        self.profile.cleanup()

    def receive(self) -> Any:
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise EOFError("the browser quit")
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command: str, **params: Any) -> Any:
        request = json.dumps([0, 1, command, params]).encode()
        self.stream.write(b"%d:%b" % (len(request), request))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(error)
        return result

    def open(self, path: Path) -> None:
        self.send("WebDriver:Navigate", url=path.as_uri())

    def evaluate(self, expression: str) -> Any:
        return self.send("WebDriver:ExecuteScript", script=f"return {expression};", args=[])["value"]

    def point(self, x: float, y: float, press: bool = False) -> None:
        actions: list[Any] = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp") if press]
        self.send(
            "WebDriver:PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )
