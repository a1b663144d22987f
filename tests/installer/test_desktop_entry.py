import os
import shutil
import sys

import pytest

from tests.installer.scripts import AWKWARD_NAME, run, script

TOOLS = ("desktop-file-validate", "gio", "update-mime-database")
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, TOOLS)), reason="needs the tools of a Linux desktop"
)


def test_the_desktop_opens_a_model_with_the_entry_until_it_is_removed(tmp_path, monkeypatch):
    desktop, data = script("desktop_entry", monkeypatch), tmp_path / "share"
    python = tmp_path / f'{AWKWARD_NAME} $5 "100%"' / "python"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    python.chmod(0o755)
    model = tmp_path / "my wine.pcamodel"
    model.write_bytes(b"PK\3\4")
    environment = {**os.environ, "XDG_DATA_HOME": str(data)}
    launcher = data / "applications" / "pcastudio.desktop"

    desktop.register(data, python)
    assert run("desktop-file-validate", launcher) == ""
    assert "application/x-pcamodel" in run("gio", "info", "-a", "standard::content-type", model, env=environment)
    assert "pcastudio.desktop" in run("gio", "mime", "application/x-pcaproject", env=environment)
    assert run("gio", "launch", launcher, model, env=environment).splitlines() == ["-P", "-m", "pcastudio", str(model)]

    desktop.register(data, None)
    assert "pcastudio.desktop" not in run("gio", "mime", "application/x-pcaproject", env=environment)
