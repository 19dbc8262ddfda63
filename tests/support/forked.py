"""Runs the command line in a process of its own, forked from one that has imported it already.

Importing takes a second, which is most of what a short command costs.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from api.cli import main

_forking = multiprocessing.get_context("forkserver")
_forking.set_forkserver_preload([__name__, "pytest"])


def run(arguments, environment, cwd):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        process = _forking.Process(target=_child, args=(arguments, environment, cwd, outputs))
        process.start()
        process.join(120)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, 120)
        return subprocess.CompletedProcess(arguments, process.exitcode, *(p.read_text() for p in outputs))


def _child(arguments, environment, cwd, outputs):
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    os.chdir(cwd)
    sys.argv[1:] = arguments
    main()
