"""Stand-ins for Colab and a student's own folders. This text runs in her kernel."""

import builtins
import io
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any
from unittest.mock import MagicMock


def stand_in(shell: Any) -> None:
    """Find a data file by its name alone, stay in this folder, and pretend Colab."""
    files = {
        path.name: path
        for path in Path.cwd().iterdir()
        if path.is_file() and path.suffix not in (".py", ".ipynb")
    }
    by_name = {name.casefold(): path for name, path in files.items()}

    def by_name_too(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            try:
                return function(*arguments, **options)
            except FileNotFoundError:
                # Windows paths may have either slash. Browsers number second copies.
                name = PureWindowsPath(str(arguments[0])).name if arguments else ""
                for each in (name, re.sub(r" ?\(\d+\)(?=\.\w+$)", "", name)):
                    if path := by_name.get(each.casefold()):
                        return function(path, *arguments[1:], **options)
                raise

        return call

    builtins.open = io.open = shell.user_ns["open"] = by_name_too(io.open)
    os.stat = by_name_too(os.stat)
    os.chdir = lambda path: None

    colab = MagicMock()
    colab.files.upload = lambda *_, **__: {
        name: path.read_bytes() for name, path in files.items()
    }
    sys.modules.setdefault("google", MagicMock()).colab = colab  # type: ignore[attr-defined]
    sys.modules["google.colab"] = colab
    for part in ("drive", "files", "output", "data_table", "userdata"):
        sys.modules[f"google.colab.{part}"] = getattr(colab, part)
