"""Saving a page to the path that the user gave."""

import os
import stat

import pytest

from dh_cli.commands.save_to_file import save
from dh_events import LogError
from dh_events.store import files
from tests.support import dhlog

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and devices")


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_file_that_exists_keeps_its_mode(page, mode):
    page.chmod(mode)

    save(page, "new")

    assert (page.read_text(), stat.S_IMODE(page.stat().st_mode)) == ("new", mode)


@pytest.mark.parametrize("target", ["page.html", "not-yet.html"])
def test_a_link_is_written_through(page, target):
    link = page.with_name("link.html")
    link.symlink_to(target)

    save(link, "new")

    assert (link.is_symlink(), page.with_name(target).read_text()) == (True, "new")


def test_a_write_that_fails_leaves_the_old_file(page, monkeypatch):
    def disk_full(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files, "sync", disk_full)

    with pytest.raises(LogError):
        save(page, "new")

    assert (page.read_text(), list(page.parent.iterdir())) == ("old", [page])


def test_a_page_can_go_to_standard_output(table):
    assert dhlog("replay", "--html", "/dev/stdout", log=table.path).stdout.startswith("<!doctype html>")
