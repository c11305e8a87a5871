import pytest

from tests.book import sample_chapter
from tools import contents
from tools.authoring.notebooks.refresh import refresh


@pytest.fixture(scope="session")
def sample_path(tmp_path_factory):
    """The sample chapter, refreshed and found to have no fault."""
    path = tmp_path_factory.mktemp("sample") / "03-sample.ipynb"
    sample_chapter.write(path)
    assert refresh(path) == []
    return path


@pytest.fixture
def notebook(sample_path):
    return contents.read(sample_path)
