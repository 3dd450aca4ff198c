from contextlib import suppress

import pytest

from fuzz.targets import TARGETS
from gleanery.errors import GleaneryError


@pytest.mark.parametrize("name", TARGETS)
def test_most_seeds_reach_past_their_parser(name):
    seeds, accepted = TARGETS[name].seeds(), 0
    for seed in seeds:
        with suppress(GleaneryError):
            TARGETS[name].run(seed)
            accepted += 1
    assert accepted > len(seeds) / 2
