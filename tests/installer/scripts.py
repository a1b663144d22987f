"""The scripts under installer/, and running programs."""

import importlib
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MAIN_JOB = Path(__file__).with_name("main_job.py")
AWKWARD_NAME = "实验 数据"


def script(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "installer")
    return importlib.import_module(name)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
