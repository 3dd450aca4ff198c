"""Fuzz one parser with atheris, which is installed apart: `pip install atheris`.

python -m fuzz.run TARGET [CPU_SECONDS]     fuzz; exit status 1 if it finds a fault
python -m fuzz.run TARGET FILE              run one input again, with its traceback

A run goes on past a fault. The first input of each kind of fault is kept in `build/fuzz/`.
"""

import logging
import os
import random
import re
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

import atheris

KEPT = Path("build/fuzz")
HANG = 5  # CPU seconds for one input; the seeds take milliseconds
_TOKEN = re.compile(rb"[\w\x80-\xff]+|\s+|.", re.DOTALL)
_ELEMENT = re.compile(
    rb"<([\w:]+)[^<>]*?(?:/>|>.*?</\1>)|\[[^][]*\]|\{[^{}]*\}|[^\n]*\n", re.DOTALL
)
EXTREMES = [
    *b"0 -1 1e308 1e999 NaN inf null true [] {} 0.0 9999 \\ud800 \\u0000 %00".split(),
    *(b"", b"9" * 30, b"9" * 5000, "²".encode(), "۳".encode()),
]


class Hang(BaseException):
    pass


class Mutator:
    """Changing bytes mostly breaks the syntax, so words and whole elements are moved too."""

    def __init__(self, seeds):
        self._seeds = seeds

    def __call__(self, data, size, seed):
        rng = random.Random(seed)
        way = rng.random()
        if way < 0.2 or not data:
            return atheris.Mutate(data, size)
        other = rng.choice(self._seeds)
        if way < 0.7:
            tokens = _TOKEN.findall(data)
            at = rng.choice([n for n, token in enumerate(tokens) if token.isalnum()] or [0])
            old = tokens[at]
            new = rng.choice(EXTREMES if way < 0.4 else re.findall(rb"\w+", other) or EXTREMES)
            tokens[at] = new
            return (data.replace(old, new) if way > 0.65 else b"".join(tokens))[:size]
        start, end = _part(data, rng)
        new = rng.choice([b"", data[start:end] * 2, other[slice(*_part(other, rng))]])
        return (data[:start] + new + data[rng.choice((start, end, end)) :])[:size]


def _part(data, rng):
    found = _ELEMENT.search(data, rng.randrange(len(data) + 1))
    return found.span() if found else (0, len(data))


class Run:
    def __init__(self, name, function, seconds, allowed):
        self._name, self._function, self._allowed = name, function, allowed
        self._seconds, self._start = seconds, time.process_time()
        self._inputs = self._accepted = 0
        self._kinds = set()

    def __call__(self, data):
        self._inputs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
        try:
            self._function(data)
            self._accepted += 1
        except self._allowed:
            pass
        except (Exception, Hang) as fault:
            self._keep(data, fault)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() - self._start > self._seconds:
            print(
                f"{self._name}: {self._inputs:,} inputs in {self._seconds} CPU seconds, "
                f"{self._accepted:,} not refused, {len(self._kinds)} kinds of fault",
                flush=True,
            )
            os._exit(bool(self._kinds))  # libFuzzer takes any other exit for a crash

    def _keep(self, data, fault):
        frames = traceback.extract_tb(fault.__traceback__)
        ours = [frame for frame in frames if "/gleanery/" in frame.filename] or frames
        kind = f"{type(fault).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].lineno}"
        if kind not in self._kinds:
            self._kinds.add(kind)
            (path := KEPT / f"{self._name}-{kind}").write_bytes(data)
            print(f"{path}: {fault!r:.200}", flush=True)


def _hang(*_):
    raise Hang


def main(name, argument="120"):
    logging.disable()
    with atheris.instrument_imports(include=["gleanery"]):
        from fuzz.targets import TARGETS
        from gleanery.errors import GleaneryError

        target = TARGETS[name]
        if not argument.isdecimal():
            target.run(Path(argument).read_bytes())
            return
        seeds, corpus = target.seeds(), KEPT / name
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
            with suppress(GleaneryError):  # what is imported on first use is instrumented now
                target.run(seed)
        signal.signal(signal.SIGVTALRM, _hang)
        options = ["-verbosity=0", "-max_len=20000", f"-artifact_prefix={KEPT}/{name}-"]
        run = Run(name, target.run, int(argument), GleaneryError)
        atheris.Setup([name, str(corpus), *options], run, custom_mutator=Mutator(seeds))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
