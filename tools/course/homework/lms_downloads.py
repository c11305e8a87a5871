"""The files in a folder or a zip, and whose each is by Canvas's or Moodle's naming.

A zip is never unpacked: a member is read into memory, so its path leads nowhere.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from tools.course.homework.editions import HomeworkError
from tools.course.homework.notebook_cells import plain

MAX_MEGABYTES = 50
MAX_MEMBERS = 2000

MOODLE = re.compile(
    r"(?:.*/)?(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_/|_|/)(?P<file>.+)"
)
CANVAS = re.compile(
    r"(?:.*/)?(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"(?:(?P<upload>\d{1,30})_|(?=text\.html$|link\.html$))(?P<file>[^/]+)"
)


@dataclass(frozen=True)
class Upload:
    """One file. `read` gives its bytes, or raises ValueError with the reason."""

    path: str
    size: int
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()

    def content(self) -> bytes:
        if self.size > MAX_MEGABYTES * 1e6:
            raise ValueError(f"The file is over {MAX_MEGABYTES} MB")
        if self.size == 0:
            raise ValueError("The file is empty")
        return self.read()


@dataclass(frozen=True)
class Sender:
    """What a download's name says. With no `system`, the name is only a file's."""

    name: str
    system: str = ""
    id: str = ""
    late: bool = False
    upload: int = 0
    file: str = ""

    @property
    def key(self) -> str:
        """The same for everything that one student hands in."""
        return f"{self.system} {self.id}" if self.system else self.name


def sender_of(path: str) -> Sender | None:
    if found := MOODLE.fullmatch(path):
        return Sender(found["name"], "Moodle", found["id"], file=found["file"])
    if found := CANVAS.fullmatch(path):
        late, upload = bool(found["late"]), int(found["upload"] or 0)
        return Sender(found["name"], "Canvas", found["id"], late, upload, found["file"])
    return None


def visible(path: str) -> bool:
    parts = set(PurePosixPath(path).parts) - {".."}
    return not any(part.startswith((".", "__MACOSX")) for part in parts)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # With other methods, Python may unpack far more than the size that is declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("The zip is compressed in an unusual way")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception as error:  # zipfile and zlib fail in many ways.
        raise ValueError("The zip is damaged or has a password") from error


def members(archive: zipfile.ZipFile, prefix: str = "") -> Iterator[Upload]:
    """A zip's files, oldest first."""
    for member in sorted(archive.infolist(), key=lambda each: each.date_time):
        path = plain(member.filename.replace("\\", "/"))
        if visible(path) and not path.endswith("/"):
            read = partial(read_member, archive, member)
            yield Upload(prefix + path, member.file_size, read)


def opened(upload: Upload) -> list[Upload]:
    """The files in a student's own zip. Zips within it are left shut."""
    content = upload.content()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except Exception as error:  # As above.
        raise ValueError("The zip is damaged") from error
    inside = list(members(archive, upload.path + "/"))
    if len(inside) > MAX_MEMBERS:
        raise ValueError(f"The zip holds over {MAX_MEMBERS} files")
    if sum(each.size for each in inside) > 2 * MAX_MEGABYTES * 1e6:
        raise ValueError(f"The zip unpacks to over {2 * MAX_MEGABYTES} MB")
    return inside


def uploads_in(source: Path) -> list[Upload]:
    """Every file in a folder, at any depth, or in a zip. The oldest come first."""
    if source.is_dir():
        # A link that came out of a student's zip could point at the marker's files.
        files = [
            path
            for path in sorted(source.rglob("*"))
            if path.is_file() and (path.suffix == ".ipynb" or not path.is_symlink())
        ]
        return [
            Upload(name, path.stat().st_size, path.read_bytes)
            for path in sorted(files, key=lambda path: path.stat().st_mtime)
            if visible(name := plain(path.relative_to(source).as_posix()))
        ]
    try:
        return list(members(zipfile.ZipFile(source)))
    except (OSError, zipfile.BadZipFile) as error:
        raise HomeworkError(
            f"{source} is not a folder or a zip. Give the zip that Canvas or Moodle "
            "made, or put the submissions in a folder."
        ) from error
