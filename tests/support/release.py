"""Release 1.0, taken from git, to measure today's code against."""

import io
import subprocess
import tarfile

from tests.support.server import ROOT

COMMIT = "3b2663f"


def unpacked(folder, *more_folders):
    """A folder from which `Server(cwd=...)` runs release 1.0, with today's libraries."""
    folders = ["api", "domain", "projections", *more_folders]
    archive = subprocess.check_output(["git", "archive", COMMIT, *folders], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release-1.0")
    return folder / "release-1.0"
