"""The Sphinx extension that _config.yml loads."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from tools import contents
from tools.site import (
    downloads,
    images,
    launch_links,
    pages,
    repository,
    search,
    theme,
    welcome,
)


def point_buttons_at_repository(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    url = repository.address(options.get("repository_url") or "", Path(app.srcdir))
    options["repository_url"] = url
    options["use_repository_button"] = bool(url)
    if not url:
        options["launch_buttons"] = {}
    elif not repository.on_github(url):
        # Colab opens notebooks from GitHub alone.
        options["launch_buttons"]["colab_url"] = ""


def fill_in_links(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    if chapters := contents.chapters(Path(app.srcdir)):
        config.myst_substitutions = launch_links.substitutions(
            options["repository_url"], options["repository_branch"], chapters
        )


def mend_launch_buttons(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """The theme knows neither the colab branch nor GitLab's subgroups."""
    options = app.config.html_theme_options
    url, branch = options["repository_url"], options["repository_branch"]
    for group in context.get("header_buttons", []):
        if group.get("label") == "launch-buttons":
            links = launch_links.links(url, branch, Path(f"{name}.ipynb"))
            for button in group["buttons"]:
                button["url"] = links.get(button["text"], button.get("url"))


def write_downloads(app: Sphinx, failure: Exception | None) -> None:
    if failure is None and app.builder.name == "html":
        root, options = Path(app.srcdir), app.config.html_theme_options
        url, branch = options["repository_url"], options["repository_branch"]
        downloads.write(root, contents.notebooks(root), url, Path(app.outdir), branch)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", point_buttons_at_repository)
    app.connect("config-inited", fill_in_links)
    app.connect("html-page-context", mend_launch_buttons, priority=900)
    app.connect("build-finished", write_downloads)
    for part in [pages, images, welcome, theme, search]:
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
