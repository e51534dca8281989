import pytest

from companion import language
from tests.messages.pseudo import write_catalogue
from tests.notify.conftest import new_receiver, receiver  # noqa: F401
from tests.web.owner.conftest import own_desktop  # noqa: F401


@pytest.fixture(scope="session")
def catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    write_catalogue(folder)
    return folder


@pytest.fixture
def pseudo_language(catalogues, monkeypatch):
    monkeypatch.setattr(language, "CATALOGUES", catalogues)
    language.catalogue.cache_clear()
    yield
    language.catalogue.cache_clear()
