import os
import tarfile
import warnings
from pathlib import Path

import pytest

from tools.course.homework.editions import edition_folder

# HOMEWORK_SEEDS="3 4 5" tries the questions on other data.
SEEDS = [int(seed) for seed in os.environ.get("HOMEWORK_SEEDS", "1 2028").split()]


@pytest.fixture(params=SEEDS, scope="session")
def seed(request):
    return request.param


@pytest.fixture(scope="session")
def assembled(tmp_path_factory):
    """The folder of an edition, made when first asked for. Its key has not been run."""
    # Imported late because only the slow tests need otter, whose import warns.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from tools.course.homework.assemble import assemble

    built = tmp_path_factory.mktemp("built")

    def folder_of(assignment, seed):
        folder = edition_folder(built, assignment, seed)
        if not folder.exists():
            assemble(assignment, seed, folder)
        return folder

    return folder_of


@pytest.fixture(scope="session")
def old_edition(tmp_path_factory):
    """The folder of an edition that commit 6543ad4 built."""
    built = tmp_path_factory.mktemp("with a space")
    with tarfile.open(Path(__file__).with_name("edition-6543ad4.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(built)
    return edition_folder(built, "01-residual-plots", 2028)
