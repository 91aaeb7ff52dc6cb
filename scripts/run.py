"""Sets up `.venv` if it is missing or out of date, then serves the site or runs the tests in it.

python scripts/run.py serve [--host H] [--port P]
python scripts/run.py test [pytest's arguments]
python scripts/run.py install
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "serve": ("requirements.txt", ["manage.py", "serve"]),
    "test": ("requirements-dev.txt", ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]),
    "install": ("requirements-dev.txt", []),
}


def install(requirements: str) -> None:
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing packages into .venv. This happens once.", file=sys.stderr, flush=True)
    has_pip = PYTHON.exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install the python3-venv package first.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements]):
        sys.exit("Could not install the packages. Check the network, and run this again.")
    stamp.write_text(wanted)


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Army Builder needs Python 3.11 or later.")
    if task not in TASKS:
        sys.exit(__doc__)
    if data := os.environ.get("ARMYBUILDER_DATA_DIR"):
        os.environ["ARMYBUILDER_DATA_DIR"] = str(Path(data).expanduser().resolve())
    os.chdir(ROOT)
    requirements, command = TASKS[task]
    install(requirements)
    if command:
        line = [str(PYTHON), *command, *arguments]
        if os.name == "nt":
            sys.exit(subprocess.call(line))
        os.execv(PYTHON, line)


if __name__ == "__main__":
    main(*sys.argv[1:])
