"""The menu entry, the file type and the AppStream data must agree with each other and the app."""

import configparser
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

pytest.importorskip("desktop.packaging")

import upcard
from desktop.packaging.linux.deb import fill_template, portable_depends, validate_metainfo
from desktop.packaging.linux.places import MENU_ENTRY
from desktop.packaging.linux.trial import menu_command
from desktop.packaging.project import APP_ID, PackagingError
from desktop.packaging.versions import debian_version
from upcard.documents.document import SUFFIX


@pytest.fixture
def filled(tmp_path):
    return lambda name: fill_template(name, tmp_path / name, date="2000-01-01").read_text("utf-8")


def test_the_menu_entry_opens_the_apps_documents(filled):
    text = filled("upcard-desktop.desktop")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read_string(text)
    file_type = ElementTree.fromstring(filled("mime.xml")).find("{*}mime-type")
    assert entry["Desktop Entry"]["MimeType"] == file_type.get("type") + ";"
    assert file_type.find("{*}glob").get("pattern") == "*" + SUFFIX
    assert menu_command(text) == ["upcard-desktop"]
    assert menu_command(text, "my work.upcard") == ["upcard-desktop", "my work.upcard"]


def test_software_centres_find_the_menu_entry_and_the_apps_version(filled):
    component = ElementTree.fromstring(filled("metainfo.xml"))
    assert component.findtext("launchable") == Path(MENU_ENTRY).name
    assert component.find("releases/release").get("version") == debian_version(upcard.__version__)


def test_the_package_has_the_version_in_debians_form(monkeypatch, tmp_path):
    monkeypatch.setattr("desktop.packaging.linux.deb.VERSION", "0.2.0rc1")
    control = fill_template("control", tmp_path / "c", architecture="", kilobytes=0, libraries="")
    assert "Version: 0.2.0~rc1\n" in control.read_text("utf-8")


@pytest.mark.skipif(not shutil.which("appstreamcli"), reason="needs AppStream")
def test_appstream_forgives_the_missing_home_page_and_nothing_else(filled, tmp_path):
    metainfo, text = tmp_path / f"{APP_ID}.metainfo.xml", filled("metainfo.xml")
    metainfo.write_text(text, "utf-8")
    validate_metainfo(metainfo)
    metainfo.write_text(text.replace("<name>Upcard</name>", ""), "utf-8")
    with pytest.raises(PackagingError, match="name-missing"):
        validate_metainfo(metainfo)


def test_the_package_asks_for_neither_what_it_carries_nor_debians_own_builds():
    linked = "libc6 (>= 2.35), libx11-xcb1 (>= 2:1.8.4), libxcb-cursor0 (>= 0.0.99), libxcb-shm0"
    assert portable_depends(linked) == "libc6 (>= 2.35), libx11-xcb1, libxcb-shm0"
