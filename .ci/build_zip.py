"""Builds, on Linux, the zip for Windows that brings its own Python.

    python3 .ci/build_zip.py [FOLDER]

The zip goes into FOLDER, or else into dist/. Its Python has the minor version of the one that runs
this, which compiles the standard library for it.
"""

import json
import os
import re
import runpy
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
VERSION = runpy.run_path(str(CHECKOUT / "companion/__init__.py"))["__version__"]
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
STEM = f"python{PYTHON.replace('.', '')}"
MINGW = "x86_64-w64-mingw32"
TOOLS = ("micromamba", "uv", "rsvg-convert", f"{MINGW}-gcc")

UNUSED_IN_PYTHON = (
    *("Lib/site-packages", "Lib/test", "Lib/*/test", "Lib/idlelib", "Lib/tkinter", "Lib/turtle*"),
    *("Lib/ensurepip", "Lib/venv", "Lib/lib2to3", "Lib/distutils", "Lib/pydoc_data"),
    *("DLLs/*test*", "DLLs/_tkinter.pyd", "DLLs/xx*", "DLLs/*.ico", "DLLs/*.pdb"),
    *("**/ucrtbase.dll", "**/api-ms-*.dll"),  # they are part of Windows 10
)
UNUSED_IN_PACKAGES = (
    *("bin", "**/tests", "**/__pycache__", "**/*.pyi", "**/*.pyx", "**/*.pxd", "**/*.[ch]"),
    *("**/*.lib", "numpy/f2py", "numpy/distutils"),
    "*.dist-info/direct_url.json",  # it names a folder of the machine that builds
    *("pycountry/locales/[!e]*", "pycountry/locales/e[!n]*"),  # only the English names are read
)

READ_ME = """\
Weather Companion {version}

1. If you are still inside the zip file, right-click it and choose Extract All.
2. Double-click Weather Companion. Its pages open in your browser.
   If Windows says that it protected your PC, choose More info, and then Run anyway.

Your campaigns are not in this folder, but in %LOCALAPPDATA%\\weather-companion.

To upgrade, unpack the newer zip into a folder of its own, and double-click Weather Companion
there. Keep running and the desktop shortcut move over to it. You can then delete this folder.

The licences of Weather Companion, Python and Python's libraries are in the folder "licences".
Each package has its own in program\\packages, in the folder whose name ends in .dist-info.
"""


def main() -> None:
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        sys.exit(f"Install {', '.join(missing)} first; docs/maintainers/releasing.md says how.")
    destination = Path(sys.argv[1]) if sys.argv[1:] else CHECKOUT / "dist"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        conda, top = scratch / "conda", scratch / "zip" / f"Weather Companion {VERSION}"
        fetch_python(conda)
        add_python(conda, top / "program")
        add_packages(top / "program/packages")
        add_libraries(conda, top / "program")
        add_licences(conda, top / "licences")
        add_launcher(scratch, top)
        (top / "Read me.txt").write_text(READ_ME.format(version=VERSION), "utf-8", newline="\r\n")
        base = destination.resolve() / f"weather-companion-{VERSION}-windows"
        made = Path(shutil.make_archive(str(base), "zip", top.parent))
    print(f"{made} ({made.stat().st_size / 1e6:.0f} MB)")


def fetch_python(conda: Path) -> None:
    run(
        *("micromamba", "create", "--yes", "--quiet", "--prefix", conda, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", "--always-copy", f"python={PYTHON}"),
        CONDA_OVERRIDE_WIN="10",
    )
    remove(conda, UNUSED_IN_PYTHON)


def add_python(conda: Path, program: Path) -> None:
    shutil.copytree(conda / "DLLs", program)
    for name in "python.exe", "pythonw.exe", "python3.dll":
        shutil.copy(conda / name, program)
    # One file, since Explorer's time to unpack goes by the number of files.
    with chdir(conda), zipfile.PyZipFile(program / f"{STEM}.zip", "w", optimize=0) as library:
        for path in sorted(Path("Lib").iterdir()):  # relative, since tracebacks show it
            if path.suffix == ".py" or (path / "__init__.py").exists():
                library.writepy(path)
    # With this file, Python ignores the variables and packages of any other Python.
    (program / f"{STEM}._pth").write_text(f"{STEM}.zip\n.\npackages\n", "utf-8")


def add_packages(packages: Path) -> None:
    run(
        *("uv", "pip", "install", "--quiet", "--target", packages, "--link-mode", "copy"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--only-binary", ":all:", "--no-binary", "weather-companion"),
        *("--reinstall-package", "weather-companion", CHECKOUT),
    )
    remove(packages, UNUSED_IN_PACKAGES)


def add_libraries(conda: Path, program: Path) -> None:
    """Copies the DLLs that something imports to where Windows looks first, beside Python."""
    offered = {
        file.name.lower(): file for file in (*conda.glob("Library/bin/*.dll"), *conda.glob("*.dll"))
    }
    binaries = [file for file in program.rglob("*") if file.suffix in (".exe", ".dll", ".pyd")]
    while binaries:
        headers = run(f"{MINGW}-objdump", "--private-headers", binaries.pop())
        for name in re.findall(r"DLL Name: (\S+)", headers):
            if library := offered.pop(name.lower(), None):
                binaries.append(Path(shutil.copy(library, program)))


def add_licences(conda: Path, licences: Path) -> None:
    """Copies our licence, and those of Python and what it brings. A wheel carries its own."""
    licences.mkdir()
    shutil.copy(CHECKOUT / "LICENSE", licences / "Weather Companion.txt")
    shipped = {file.name for file in (licences.parent / "program").iterdir()}
    for record in conda.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        texts = Path(package["extracted_package_dir"]) / "info/licenses"
        if texts.exists() and shipped & {Path(file).name for file in package["files"]}:
            shutil.copytree(texts, licences / package["name"])


def add_launcher(scratch: Path, top: Path) -> None:
    picture, icon = scratch / "icon.png", scratch / "icon.ico"
    run("rsvg-convert", "-w", "256", "-o", picture, CHECKOUT / "companion/markup/static/icon.svg")
    # An icon may be a PNG behind a header: one image, of 256 by 256 (written as 0) and 32 bits.
    header = struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, picture.stat().st_size, 22)
    icon.write_bytes(header + picture.read_bytes())
    shutil.copy(icon, top / "program/companion.ico")  # for the desktop shortcut
    (scratch / "icon.rc").write_text(f'1 ICON "{icon}"\n', "utf-8")
    run(f"{MINGW}-windres", scratch / "icon.rc", scratch / "icon.o")
    run(
        *(f"{MINGW}-gcc", "-Os", "-s", "-Wall", "-Werror", "-municode", "-mwindows"),
        *(CHECKOUT / ".ci/launcher.c", scratch / "icon.o", "-lshlwapi"),
        *("-o", top / "Weather Companion.exe"),
    )


def remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def run(*command: str | Path, **variables: str) -> str:
    done = subprocess.run(command, env=os.environ | variables, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{command[0]} failed, so no zip was built.")
    return done.stdout


if __name__ == "__main__":
    main()
