"""A Dask scheduler and its workers, as processes of their own on loopback."""

import json
import os
import subprocess
import sys
import time

from distributed import Client

_SCHEDULER = ["distributed.cli.dask_scheduler", "--port", "0", "--no-dashboard"]
_WORKER = ["distributed.cli.dask_worker", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
_LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
# Sampling and monitoring would keep an idle cluster busy.
_QUIET = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "5s",
}


class Dask:
    """The processes run in `folder`, which is not the folder of any command."""

    def __init__(self, folder, workers):
        self._folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._launch(*_SCHEDULER, "--scheduler-file", file)
        try:
            deadline = time.time() + 120
            while not (file.exists() and file.read_text().rstrip().endswith("}")):
                assert self.scheduler.poll() is None and time.time() < deadline
                time.sleep(0.05)
            self.address = json.loads(file.read_text())["address"]
            self.client = Client(self.address, set_as_default=False)
            self.scale(workers)
        except BaseException:
            self._kill()
            raise

    def scale(self, count):
        """Start workers until there are so many."""
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            options = self.address, "--local-directory", self._folder
            self.workers.append(self._launch(*_WORKER, *options))
        if count:
            self.client.wait_for_workers(count, timeout=120)

    def kill_busy_worker(self):
        """With SIGKILL, while it has a task. Returns whether one had."""
        pids = self.client.run(os.getpid)
        for address, tasks in self.client.processing().items():
            if tasks:
                worker = next(w for w in self.workers if w.pid == pids[address])
                worker.kill()
                worker.wait()
                return True
        return False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self._kill()

    def _kill(self):
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()

    def _launch(self, *arguments):
        command = [sys.executable, "-m", *map(str, arguments), *_LOOPBACK]
        with (self._folder / "dask.log").open("ab") as log:
            environment = os.environ | _QUIET
            return subprocess.Popen(command, cwd=self._folder, env=environment, stderr=log)
