"""Runs a command beside a fresh Home Assistant, with HOME_ASSISTANT_URL and HOME_ASSISTANT_TOKEN set."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

HERE = Path(__file__).parent
URL = "http://127.0.0.1:8123"
USER = "threshold"
PATIENCE_SECONDS = 180


def main(command: list[str]) -> int:
    if [name for _, name in socket.if_nameindex() if name.startswith(("en", "eth", "wl"))]:
        sys.exit("Start this through run.sh, which keeps Home Assistant off the network.")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        password = configure(Path(folder))
        launch = [sys.executable, "-B", str(HERE / "launch.py"), "--config", folder, "--skip-pip"]
        status = 1
        with subprocess.Popen(launch, stdout=log, stderr=log) as hub:
            try:
                wait_until(hub, lambda: bool(ask("/auth/providers")))
                token = sign_in(password)
                wait_until(hub, lambda: ask("/api/core/state", token=token)["state"] == "RUNNING")
                settings = {"HOME_ASSISTANT_URL": URL, "HOME_ASSISTANT_TOKEN": token}
                status = subprocess.call(command, env=os.environ | settings)
            finally:
                # Its folder is thrown away, so it needs no orderly shutdown.
                hub.kill()
                if status != 0:
                    log.seek(0)
                    print("Home Assistant's log:", log.read(), sep="\n", file=sys.stderr)
        return status


def configure(folder: Path) -> str:
    """Returns the password of the one user."""
    shutil.copy(HERE / "configuration.yaml", folder)
    shutil.copytree(HERE / "custom_components", folder / "custom_components")
    password = secrets.token_hex()
    script = [sys.executable, "-m", "homeassistant", "--script", "auth", "-c", str(folder)]
    subprocess.run([*script, "add", USER, password], check=True, stdout=subprocess.DEVNULL)
    return password


def wait_until(hub: subprocess.Popen[bytes], is_ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while hub.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            if is_ready():
                return
        time.sleep(0.25)
    sys.exit("Home Assistant did not start.")


def sign_in(password: str) -> str:
    """Returns a token that lasts 30 minutes."""
    client = {"client_id": f"{URL}/"}
    start = {**client, "handler": ["homeassistant", None], "redirect_uri": f"{URL}/"}
    flow = ask("/auth/login_flow", json.dumps(start))["flow_id"]
    login = {**client, "username": USER, "password": password}
    code = ask(f"/auth/login_flow/{flow}", json.dumps(login))["result"]
    grant = {**client, "grant_type": "authorization_code", "code": code}
    return str(ask("/auth/token", urlencode(grant))["access_token"])


def ask(path: str, body: str = "", token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(URL + path, body.encode() or None, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
        return json.load(reply)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
