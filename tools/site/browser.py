"""Start Chromium, and serve a folder to it, for the PDF and the browser tests."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

UNRENDERED_MATH = ".math:not(:has(mjx-container)), mjx-merror"
NAMES = ["chromium", "chromium-browser", "google-chrome"]
# Left to itself, Chromium contacts its maker's servers at every start.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def find_chromium() -> str | None:
    """The CHROMIUM setting, else a browser on PATH, else None for Playwright's own."""
    if setting := os.environ.get("CHROMIUM"):
        if found := shutil.which(setting):
            return found
        raise SystemExit(f"CHROMIUM is set to {setting!r}, which is not a program.")
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless browser."""
    with sync_playwright() as playwright:
        program = find_chromium()
        if not (program or Path(playwright.chromium.executable_path).exists()):
            raise SystemExit(
                "Chromium was not found. Install it, set CHROMIUM to its path, or "
                "run: python -m playwright install chromium"
            )
        with playwright.chromium.launch(
            executable_path=program, args=OFFLINE
        ) as browser:
            yield browser


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object, **__: object) -> None:
        pass


@contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serve the folder to this computer alone, and give its address."""
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def unfold(page: Page) -> None:
    """Open every hint, solution and folded cell, and wait for all that is drawn."""
    page.evaluate(
        """async () => {
          for (const fold of document.querySelectorAll("article details")) {
            fold.open = true;
          }
          await Promise.all([...document.images].map((image) => {
            image.loading = "eager";
            return image.complete || new Promise((done) => {
              image.onload = image.onerror = done;
            });
          }));
          await window.MathJax?.startup?.promise;
          await document.fonts.ready;
        }"""
    )
