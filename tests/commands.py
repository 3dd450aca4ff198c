"""Running the command as a user does."""

import subprocess
import sys


def run(*arguments, cwd=None):
    command = [sys.executable, "-m", "gleanery", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)
