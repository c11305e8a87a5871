"""Where the book's repository is, for the Binder and Colab buttons."""

import os
import re
import shutil
import subprocess
from pathlib import Path

# Only the host and the project are kept: a remote may hold a password or a token.
PUBLIC_REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]+@)?(github\.com|gitlab\.com)(?::\d+)?[:/](.+?)(?:\.git)?/?"
)


def public_address(remote: str) -> str:
    """The web address of a GitHub or GitLab remote, or "" for any other."""
    found = PUBLIC_REMOTE.fullmatch(remote.strip())
    return f"https://{found[1]}/{found[2]}" if found else ""


def on_github(url: str) -> bool:
    return url.startswith("https://github.com/")


def address(setting: str, root: Path) -> str:
    """The setting in _config.yml, else the GitHub environment, else the remote."""
    if setting:
        if not public_address(setting):
            raise ValueError(
                "repository.url in _config.yml must be empty, or the address of a "
                "project on github.com or gitlab.com."
            )
        return public_address(setting)
    if project := os.environ.get("GITHUB_REPOSITORY"):
        server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
        return public_address(f"{server}/{project}")
    if not ((root / ".git").exists() and shutil.which("git")):
        return ""
    ask = ["git", "remote", "get-url", "origin"]
    answer = subprocess.run(ask, cwd=root, capture_output=True, text=True)
    return public_address(answer.stdout)
