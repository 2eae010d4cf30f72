import pytest
from serving import served

from voidmind.scenarios import all_games


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture(scope="module")
def client(folder):
    with served(folder) as client:
        yield client


@pytest.fixture(params=all_games(), ids=lambda entry: entry.name)
def entry(request):
    return request.param
