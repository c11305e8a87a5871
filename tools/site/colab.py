"""Replace the remote's colab branch with copies made for Colab: `make colab`.

Colab opens one notebook, alone, from GitHub. The notebook must install helpers itself,
and the repository's own copy cannot know the address to install from.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import yaml
from nbformat import NotebookNode

from tools import contents
from tools.site import copies, repository
from tools.site.launch_links import COLAB_BRANCH, colab_link


def for_colab(notebook: NotebookNode, url: str, branch: str) -> NotebookNode:
    copy = copies.self_installing(notebook, url, branch)
    copies.embed_attachments(copy)
    copies.relink(
        copy, lambda file: colab_link(url, file) if file.endswith(".ipynb") else None
    )
    for cell in copy.cells:
        if "hide-input" in cell.metadata.get("tags", []):
            cell.metadata["cellView"] = "form"
            cell.source = f"#@title Run this cell. You need not read it.\n{cell.source}"
    return copy


def push(root: Path, url: str, branch: str) -> None:
    """Push one commit of the copies to origin, leaving the checkout as it is."""
    with TemporaryDirectory() as scratch:
        tree = Path(scratch) / "tree"
        (tree / "chapters").mkdir(parents=True)
        for path in contents.notebooks(root):
            copy = for_colab(contents.read(path), url, branch)
            nbformat.write(copy, tree / "chapters" / path.name)
        env = os.environ | {"GIT_INDEX_FILE": str(Path(scratch) / "index")}

        def git(*arguments: str) -> str:
            command = ["git", *arguments]
            return subprocess.check_output(
                command, cwd=root, env=env, text=True
            ).strip()

        git(f"--work-tree={tree}", "add", "--all")
        message = f"Copy the notebooks of {git('rev-parse', 'HEAD')} for Colab"
        commit = git("commit-tree", git("write-tree"), "-m", message)
        git("push", "--force", "origin", f"{commit}:refs/heads/{COLAB_BRANCH}")


if __name__ == "__main__":
    config = yaml.safe_load((contents.ROOT / "_config.yml").read_bytes())["repository"]
    address = repository.address(config["url"], contents.ROOT)
    if not repository.on_github(address):
        sys.exit("Colab opens notebooks from GitHub alone: see docs/publishing.md.")
    push(contents.ROOT, address, config["branch"])
