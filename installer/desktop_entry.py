"""Add PCA Studio to the Linux applications menu, and open its files by double click. --remove undoes it."""

import argparse
import os
import re
import shutil
import subprocess
from pathlib import Path

from start import PYTHON, ROOT, set_up

KINDS = ("model", "project")


def entry(python: Path, icon: Path) -> str:
    # The specification escapes twice: within the quotes, and again as the value of a key.
    program = re.sub(r'(["`$\\])', r"\\\1", str(python)).replace("\\", "\\\\").replace("%", "%%")
    return f"""[Desktop Entry]
Type=Application
Name=PCA Studio
Comment=Principal component analysis for chemists
Exec=env "{program}" -P -m pcastudio %f
Icon={icon}
Categories=Science;Chemistry;
MimeType={"".join(f"application/x-pca{kind};" for kind in KINDS)}
StartupWMClass=PCA Studio
"""


def file_types() -> str:
    types = "".join(
        f'<mime-type type="application/x-pca{kind}"><comment>PCA Studio {kind}</comment>'
        f'<sub-class-of type="application/zip"/><glob pattern="*.pca{kind}"/></mime-type>'
        for kind in KINDS
    )
    return f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">{types}</mime-info>\n'


def register(data: Path, python: Path | None) -> None:
    """Write the entry for this Python into the user's data folder, or with None remove it."""
    launcher, types = data / "applications" / "pcastudio.desktop", data / "mime" / "packages" / "pcastudio.xml"
    for path in (launcher, types):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
    if python:
        launcher.write_text(entry(python, ROOT / "resources" / "icon.png"), encoding="utf-8")
        types.write_text(file_types(), encoding="utf-8")
    for program, folder in (("update-mime-database", data / "mime"), ("update-desktop-database", launcher.parent)):
        if shutil.which(program):
            subprocess.run([program, folder], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remove", action="store_true")
    removing = parser.parse_args().remove
    if not removing:
        set_up("application")
    register(Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"), None if removing else PYTHON)
    print(f"PCA Studio is {'no longer' if removing else 'now'} in the applications menu.")


if __name__ == "__main__":
    main()
