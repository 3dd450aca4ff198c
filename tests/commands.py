"""Running the command as a user does."""

import subprocess
import sys

from tests.needs import skip_if_quick


def run(*arguments, cwd=None):
    skip_if_quick()
    command = [sys.executable, "-m", "gleanery", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)
