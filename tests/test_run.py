"""What run.py decides, with its subprocesses recorded in place of being run."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

PROJECT = run.ROOT
SOURCES = ["core/k/a.pyx", "core/k/a.pxd", "core/k/a.pxi", "core/k/a.h", *run.BUILD_FILES]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries")


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """A small checkout on a well-equipped machine; gives the set-up commands that were run."""
    for name in [*SOURCES, "core/k/plain.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("first")
    venv = tmp_path / ".venv"
    paths = {"ROOT": tmp_path, "VENV": venv, "SCRIPTS": venv / "bin", "STAMP": venv / "stamp"}
    for name, path in paths.items():
        monkeypatch.setattr(run, name, path)
    commands = []

    def call(command, **_):
        commands.append(" ".join(command))
        if "--clear" in command:
            run.SCRIPTS.mkdir(parents=True, exist_ok=True)
            run.program("python").write_text("whole")
        if "--editable" in command:
            (tmp_path / "core/k/a.so").touch()
        return 0

    python = run.program("python")
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(run, "venv_works", lambda: python.exists() and python.read_text() != "")
    monkeypatch.setattr(run, "can_load", lambda library: True)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0"})
    monkeypatch.chdir(tmp_path)
    return commands


def test_first_run_makes_a_venv_and_builds_with_the_pinned_tools(steps, capsys):
    run.set_up()
    make, tools, build = steps
    assert "-m venv" in make
    assert "-c constraints.txt pip setuptools Cython" in tools
    assert "-c constraints.txt --no-build-isolation" in build
    assert capsys.readouterr().out == ""


def test_nothing_is_rebuilt_for_a_python_file(steps):
    run.set_up()
    steps.clear()
    (run.ROOT / "core/k/plain.py").write_text("second")
    run.set_up()
    assert steps == []


@pytest.mark.parametrize("name", [*SOURCES, "core/k/new.pyx"])
def test_a_changed_source_rebuilds_in_the_same_venv(steps, name):
    run.set_up()
    steps.clear()
    (run.ROOT / name).write_text("second")
    run.set_up()
    assert "--editable" in steps[-1]
    assert not any("--clear" in command for command in steps)


def test_a_deleted_extension_is_rebuilt(steps):
    run.set_up()
    (run.ROOT / "core/k/a.so").unlink()
    run.set_up()
    assert (run.ROOT / "core/k/a.so").exists()


def test_a_half_made_venv_is_made_again(steps):
    run.SCRIPTS.mkdir(parents=True)
    run.program("python").touch()
    run.set_up()
    assert "-m venv --clear" in steps[0]


def test_a_failed_build_is_not_taken_for_the_last_good_one(steps, monkeypatch):
    run.set_up()
    source = run.ROOT / SOURCES[0]
    source.write_text("broken")
    with monkeypatch.context() as failing:
        failing.setattr(subprocess, "call", lambda command, **_: int("--editable" in command))
        with pytest.raises(SystemExit, match="installation failed"):
            run.set_up()
    source.write_text("first")
    steps.clear()
    run.set_up()
    assert "--editable" in steps[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="the build finds the compiler on Windows")
def test_a_missing_compiler_is_named_before_any_download(steps, monkeypatch):
    os.environ["CC"] = "my-cc -O2"
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SystemExit, match=r"Cannot find my-cc\. Upcard needs a C compiler"):
        run.set_up()
    assert steps == []


def test_a_missing_venv_module_is_named(steps, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"no venv module.*python3\.\d+-venv"):
        run.set_up()


def test_an_old_python_is_refused():
    pretend = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path(sys.argv[1])"
    done = subprocess.run(
        [sys.executable, "-c", pretend, PROJECT / "run.py"], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith("Upcard needs Python 3.11 or later")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], ["upcard-desktop"]),
        (["My game.UPCARD"], ["upcard-desktop", "My game.UPCARD"]),
        (["test", "-k", "split"], ["python", "-m", "pytest", "-k", "split"]),
        (["round", "--json"], ["upcard", "round", "--json"]),
    ],
)
def test_arguments_choose_the_program(steps, arguments, expected):
    program, *rest = run.prepare(arguments)
    assert [Path(program).stem, *rest] == expected


@linux_only
def test_no_display_names_a_command_that_needs_none(steps):
    os.environ.clear()
    with pytest.raises(SystemExit, match=r"no display[\s\S]*run\.py hand"):
        run.prepare([])
    assert steps == []


@linux_only
class TestMissingQtLibraries:
    @pytest.fixture(autouse=True)
    def _missing(self, steps, monkeypatch):
        missing = ("libEGL.so.1", "libxcb-cursor.so.0")
        monkeypatch.setattr(run, "can_load", lambda library: library not in missing)
        monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def test_a_user_is_given_the_command(self, steps):
        with pytest.raises(SystemExit, match=r"sudo apt-get install -y libegl1 libxcb-cursor0$"):
            run.prepare([])
        assert steps == []

    def test_wayland_needs_no_x11(self):
        os.environ["WAYLAND_DISPLAY"] = "wayland-0"
        with pytest.raises(SystemExit, match=r"install -y libegl1$"):
            run.prepare([])

    def test_root_installs_only_what_the_tests_need(self, steps, monkeypatch):
        monkeypatch.setattr(os, "geteuid", lambda: 0)
        run.prepare(["test"])
        assert steps[:2] == ["apt-get update", "apt-get install -y libegl1"]

    def test_commands_do_without(self, steps):
        assert run.prepare(["round"])[1:] == ["round"]


def test_every_package_that_run_py_installs_is_pinned():
    lines = (PROJECT / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(line.split("==")[0]) for line in lines if "==" in line}
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    waiting = [
        *settings["build-system"]["requires"],
        *settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"]["test"],
    ]
    needed = set()
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        applies = requirement.marker is None or requirement.marker.evaluate({"extra": ""})
        if applies and name not in needed:
            needed.add(name)
            waiting += importlib.metadata.requires(name) or []
    assert needed - pinned == set()
