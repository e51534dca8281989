import re
from itertools import count

import pytest

from tests.sqlite import sql


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def set_tag(user, tag):
    """Gives every campaign this publishing tag."""
    sql(user.home.database, "UPDATE campaigns SET publishing_tag = ?", tag)


class Shelf:
    """A folder that a user publishes to."""

    def __init__(self, user, path, option):
        self.user, self.path, self.option = user, path, option

    def publish(self, more=""):
        return self.user.json(f"publish {self.path} {self.option} {more}")

    def files(self):
        return files_in(self.path)

    def stamps(self):
        return {
            path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in self.path.rglob("*")
        }

    def text(self):
        """Every name and every file."""
        names = [str(path.relative_to(self.path)) for path in self.path.rglob("*")]
        return "\n".join([*names, *(each.decode() for each in self.files().values())])

    def is_as_if_new(self):
        """Whether it holds what a first publication would, but for the feed's times."""
        paths = (self.path.with_name(f"{self.path.name}-{number}") for number in count())
        new = Shelf(self.user, next(path for path in paths if not path.exists()), self.option)
        new.publish()
        ours, theirs = (
            {name: re.sub(rb"<updated>.*", b"", text) for name, text in each.files().items()}
            for each in (self, new)
        )
        assert sorted(ours) == sorted(theirs)
        return ours == theirs


@pytest.fixture(scope="session")
def shelf_of():
    return lambda user, option="": Shelf(user, user.folder / f"out{option}", option)


@pytest.fixture
def vale(user):
    user.run("init Vale --clock table --seed vale --date '20 December 2021'")
    user.run("region add Fells --tables mountain")
    user.run("advance 15d")
    return user


@pytest.fixture(params=["", "--markdown"], ids=["site", "notes"])
def option(request):
    return request.param


@pytest.fixture
def either(vale, shelf_of, option):
    return shelf_of(vale, option)


@pytest.fixture
def site(vale, shelf_of):
    return shelf_of(vale)


@pytest.fixture
def notes(vale, shelf_of):
    return shelf_of(vale, "--markdown")
