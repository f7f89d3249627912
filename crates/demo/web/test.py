#!/usr/bin/env python3
"""Opens a built folder in headless Chromium, and drops a recording and then a GLB on the page.

The recording must replay to the hash that the native demo gives, and the level must load.
The arguments are that folder and the native demo.
"""

import base64
import functools
import http.server
import json
import os
import pathlib
import queue
import shutil
import struct
import subprocess
import sys
import tempfile
import threading

DEMO = pathlib.Path(__file__).resolve().parent.parent
PATIENCE = 180

DRIVER = """
const log = console.log;
console.log = console.info = console.error = (...words) => { log(...words); fetch("said", { method: "POST", body: words.join(" ") }); };
onerror = message => console.log("error: " + message);
async function drop(name) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch(name)).blob()], name));
    canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}
const frames = count => new Promise(done => count ? requestAnimationFrame(() => frames(count - 1).then(done)) : done());
(async () => {
    while (!window.ondrop) await frames(1);
    for (const name of ["play.json", "level.glb"]) { await frames(5); await drop(name); await frames(10); }
    canvas.requestPointerLock = () => console.log("asked for pointer lock");
    canvas.dispatchEvent(new MouseEvent("mousedown", { button: 0, clientX: 99, clientY: 99 }));
})();
"""


def sample_as_glb() -> bytes:
    document = json.loads((DEMO.parent / "level/assets/sample.gltf").read_text())
    binary = base64.b64decode(document["buffers"][0].pop("uri").split(",")[1])
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON")
        + text
        + struct.pack("<I4s", len(binary), b"BIN")
        + binary
    )
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def serve(folder: pathlib.Path, said: queue.Queue[str]) -> str:
    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            said.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *_: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=str(folder))
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def native_hash(demo: str, recording: pathlib.Path) -> str:
    """The line with the state hash, which a replay prints last."""
    replay = subprocess.run([demo, "replay", recording], capture_output=True, text=True, check=True)
    line = replay.stderr.splitlines()[-1]
    assert line.startswith("state_hash "), line
    return line


def main(built: str, demo: str) -> None:
    path = DEMO / "tests/fixtures/recording-1.json"
    recording = path.read_text()
    expected = [native_hash(demo, path), "loaded level.glb: 128 triangles", "pointer lock"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        site = pathlib.Path(shutil.copytree(built, f"{scratch}/site"))
        (site / "play.json").write_text(recording)
        (site / "level.glb").write_bytes(sample_as_glb())
        (site / "index.html").write_text(
            (site / "index.html").read_text() + f"<script>{DRIVER}</script>"
        )
        said: queue.Queue[str] = queue.Queue()
        flags = "--headless --enable-unsafe-swiftshader --window-size=480,400 --no-first-run --disable-quic --disable-sync"
        flags += (
            " --disable-background-networking --disable-component-update --remote-debugging-port=0"
        )
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags += " --no-sandbox"
        command = [
            shutil.which("chromium") or "google-chrome",
            *flags.split(),
            f"--user-data-dir={scratch}/profile",
            serve(site, said),
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                while expected:
                    line = said.get(timeout=PATIENCE)
                    print(line.strip())
                    if "error" in line.lower():
                        sys.exit(1)
                    expected = [text for text in expected if text not in line]
            except queue.Empty:
                sys.exit(f"the page never said {expected}")
            finally:
                browser.terminate()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
