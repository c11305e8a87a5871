"""Mend and dress the stock theme."""

import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

# Jupyter Book loads these on every page, and this book uses none of them. Thebe's
# settings are even loaded twice, which is a script error.
UNUSED = ("thebe", "togglebutton", "togglehint", "design-tabs", "sphinx-design")
# What the templates no longer load.
UNUSED_FILES = ["searchindex.js", "_static/scripts/fontawesome.js*"]
CHAPTER_NUMBER = re.compile(r"(?<=<h1>)(\d+)\.(?= )")


def add_templates(app: Sphinx, config: Config) -> None:
    config.templates_path.insert(0, str(Path(__file__).parent / "templates"))


def add_static_files(app: Sphinx) -> None:
    """Load every style sheet and script of chapters/_static on each page."""
    static = Path(app.srcdir) / "chapters" / "_static"
    for file in sorted(static.glob("*.css")):
        # After the theme's own, so that a rule here wins a tie.
        app.add_css_file(file.name, priority=900)
    for file in sorted(static.glob("*.js")):
        app.add_js_file(file.name, loading_method="defer")


def is_used(asset: Any, unused: tuple[str, ...]) -> bool:
    text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
    return not any(name in text for name in unused)


def mend_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    has_math = 'class="math ' in context.get("body", "")
    unused = UNUSED if has_math else (*UNUSED, "mathjax")
    for kind in ["script_files", "css_files"]:
        context[kind][:] = [asset for asset in context[kind] if is_used(asset, unused)]
    # Left empty, the theme logs an error on every page before choosing this.
    context["default_mode"] = "auto"
    if "body" in context:
        # This label would hide "Show the code" from a screen reader.
        label = ' aria-label="Toggle hidden content"'
        context["body"] = context["body"].replace(label, "")
        number = r'<span class="chapter-number">\1<span>.</span></span>'
        context["body"] = CHAPTER_NUMBER.sub(number, context["body"])


def remove_unused_files(app: Sphinx, failure: Exception | None) -> None:
    site = Path(app.outdir)
    shutil.rmtree(site / "_static" / "vendor" / "fontawesome", ignore_errors=True)
    for file in [file for pattern in UNUSED_FILES for file in site.glob(pattern)]:
        file.unlink()


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_templates)
    app.connect("build-finished", remove_unused_files)
    app.connect("builder-inited", add_static_files)
    app.connect("html-page-context", mend_page, priority=900)
