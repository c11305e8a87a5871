"""What a reader takes away: the zip, and single notebooks."""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

from tools import contents
from tools.site import copies

ZIP_NAME = "reading-residuals"
ZIP_README = Path(__file__).parent / "zip-readme.md"
# Listed by kind, so that a stray file in a contributor's folder is never published.
ZIPPED = [
    "LICENSE.md",
    "pyproject.toml",
    "data/README.md",
    "data/*.txt",
    "data/__init__.py",
    *(
        f"helpers/**/*.{kind}"
        for kind in ["py", "typed", "mplstyle", "js", "css", "html", "csv"]
    ),
]
# A page with a directive or a substitution makes sense only once it is built.
NEEDS_THE_BUILD = re.compile(r"^(```\{|\{\{)", re.MULTILINE)


def documented_data(root: Path) -> list[Path]:
    """The CSV files that have a stated source, and so may be handed on."""
    sources = (root / "data" / "README.md").read_text(encoding="utf-8")
    return [path for path in root.glob("data/*.csv") if f"`{path.stem}`" in sources]


def write_zip(
    root: Path, notebooks: list[Path], url: str, site: Path, branch: str = "main"
) -> None:
    files = [path for kind in ZIPPED for path in root.glob(kind)]
    texts = {p.name: p.read_text("utf-8") for p in sorted(root.glob("chapters/*.md"))}
    pages = {n: text for n, text in texts.items() if not NEEDS_THE_BUILD.search(text)}
    addresses = {name: name for name in [*pages, *(path.name for path in notebooks)]}
    addresses["data-sources.md"] = "../data/README.md"
    with ZipFile(site / f"{ZIP_NAME}.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(ZIP_README, f"{ZIP_NAME}/README.md")
        for path in sorted(files + documented_data(root)):
            archive.write(path, ZIP_NAME / path.relative_to(root))
        for name, text in pages.items():
            page = copies.relinked(text, addresses.get)
            archive.writestr(f"{ZIP_NAME}/chapters/{name}", page)
        for path in notebooks:
            copy = copies.self_installing(contents.read(path), url, branch)
            copies.relink(copy, addresses.get)
            archive.writestr(f"{ZIP_NAME}/chapters/{path.name}", nbformat.writes(copy))


def write(root: Path, notebooks: list[Path], url: str, site: Path, branch: str) -> None:
    write_zip(root, notebooks, url, site, branch)
    for path in notebooks:
        copy = copies.self_installing(contents.read(path), url, branch)
        nbformat.write(copy, site / "_sources" / path.relative_to(root))
