import re
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.installer.scripts import ROOT, script


@pytest.fixture
def start(monkeypatch, tmp_path):
    """The script, on an environment that exists and with its commands recorded, not run."""
    start = script("start", monkeypatch)
    (tmp_path / "application.txt").write_text("numpy==2")
    for name in ("VENV", "LOCKS"):
        monkeypatch.setattr(start, name, tmp_path)
    monkeypatch.setattr(start, "PYTHON", Path(sys.executable))
    return start


def test_set_up_runs_once_for_each_lock(start, monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: commands.append(command))
    start.set_up("application")
    assert any("--require-hashes" in command for command in commands)
    commands.clear()
    start.set_up("application")
    assert not commands
    (tmp_path / "application.txt").write_text("numpy==3")
    start.set_up("application")
    assert commands


def test_a_failed_set_up_is_explained_and_tried_again(start, monkeypatch):
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: "--require-hashes" in command)
    for _ in range(2):
        with pytest.raises(SystemExit, match="internet connection"):
            start.set_up("application")


@pytest.mark.parametrize("lock", ["application", "development", "windows"])
def test_the_lock_satisfies_pyproject_and_names_no_host(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (ROOT / "installer" / "locks" / f"{lock}.txt").read_text()
    pins = dict(re.findall(r"^([\w-]+)==(\S+).*\\\n +--hash=sha256:", text, re.MULTILINE))
    for line in project["dependencies"] + (project["optional-dependencies"]["dev"] if lock == "development" else []):
        needed = Requirement(line)
        version = pins.get(canonicalize_name(needed.name))
        assert version and version in needed.specifier, "run python installer/lock.py"
    assert "://" not in text
