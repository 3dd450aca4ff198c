"""Print each dependency pinned to its lower bound in pyproject.toml, as constraints for pip."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = (need for needs in project["optional-dependencies"].values() for need in needs)
for need in (*project["dependencies"], *extras):
    if not (bound := re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", need)):
        sys.exit(f"{need} has no lower bound; give it one in pyproject.toml")
    print(f"{bound[1]}=={bound[2]}")
