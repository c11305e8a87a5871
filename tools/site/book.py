"""Execute the notebooks and write the site to _build/html: `make book`."""

import shutil
import sys
from pathlib import Path
from typing import Any

from jupyter_book.sphinx import build_sphinx

from tools.contents import ROOT

SITE = ROOT / "_build" / "html"


def build(source: Path, output: Path, builder: str = "html", **settings: Any) -> bool:
    """Build from nothing, and say whether that went without a single warning.

    This is `jupyter-book build --all -W`, with room for other Sphinx settings.
    """
    shutil.rmtree(output, ignore_errors=True)
    settings["external_toc_path"] = str(source / "_toc.yml")
    status = build_sphinx(
        source,
        output,
        noconfig=True,
        path_config=source / "_config.yml",
        confoverrides={"latex_individualpages": False, **settings},
        builder=builder,
        freshenv=True,
        warningiserror=True,
        keep_going=True,
    )
    return status == 0


if __name__ == "__main__":
    if not build(ROOT, SITE):
        sys.exit("The build failed: see the warnings above.")
    print("Open _build/html/index.html. To add the PDF to it, run: make pdf")
