"""The links that open a notebook, which depend on where the repository is."""

from pathlib import Path
from urllib.parse import quote, urlencode

from tools import contents
from tools.site.copies import install_command
from tools.site.repository import on_github

COLAB_BRANCH = "colab"
EXAMPLE = "https://github.com/OWNER/REPOSITORY"


def project(url: str) -> str:
    return url.split("/", 3)[3]


def colab_link(url: str, file: str) -> str:
    notebook = f"{project(url)}/blob/{COLAB_BRANCH}/chapters/{file}"
    return f"https://colab.research.google.com/github/{notebook}"


def links(url: str, branch: str, chapter: Path) -> dict[str, str]:
    """Addresses that open this chapter, by service."""
    binder, opened = "https://mybinder.org/v2", f"lab/tree/chapters/{chapter.name}"
    if not on_github(url):
        source = quote(project(url), safe="")
        return {"Binder": f"{binder}/gl/{source}/{branch}?urlpath={opened}"}
    return {
        "Binder": f"{binder}/gh/{project(url)}/{branch}?urlpath={opened}",
        "Colab": colab_link(url, chapter.name),
    }


def hub_link(url: str, branch: str, chapter: Path) -> str:
    path = f"lab/tree/{url.rpartition('/')[2]}/chapters/{chapter.name}"
    query = urlencode({"repo": url, "branch": branch, "urlpath": path}, safe=":/")
    return f"https://YOUR-HUB/hub/user-redirect/git-pull?{query}"


def substitutions(url: str, branch: str, chapters: list[Path]) -> dict[str, str]:
    """Markdown for the guide: live links, or patterns where there is no address."""
    if url:
        listed = "\n".join(
            f"- Chapter {contents.title(contents.read(chapter))}: "
            + ", ".join(f"[{n}]({a})" for n, a in links(url, branch, chapter).items())
            for chapter in chapters
        )
    else:
        listed = (
            "This copy of the book was built without a repository address. Once it is "
            "on GitHub, the links have these forms:\n\n"
            + as_code("\n".join(links(EXAMPLE, branch, chapters[0]).values()))
        )
    return {
        "chapter_links": listed,
        "hub_link": as_code(hub_link(url or EXAMPLE, branch, chapters[0])),
        "install_command": as_code(install_command(url or EXAMPLE, branch)),
    }


def as_code(text: str) -> str:
    return f"```text\n{text}\n```"
