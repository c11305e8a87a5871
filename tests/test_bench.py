"""The benchmark is fair: its peers do the same job as the helpers."""

import numpy as np
from pytest import approx

from tools.authoring.bench.__main__ import call, sample
from tools.authoring.bench.peers import PEERS

TABLE = sample(31)


def answers(name):
    return [peer(TABLE["x"].to_numpy(), TABLE["y"].to_numpy()) for peer in PEERS[name]]


def test_the_peers_find_the_same_lad_line():
    line = call("lad_line", TABLE)
    for theirs in answers("lad_line"):
        # QuantReg stops short of the exact line.
        assert theirs == approx([line.slope, line.intercept], rel=1e-3)


def test_the_peer_finds_the_same_influence():
    np.testing.assert_allclose(*answers("influence"), call("influence", TABLE).columns)


def test_scipy_resamples_the_same_slopes():
    ours = call("bootstrap_slopes", TABLE)
    for theirs in answers("bootstrap_slopes"):
        assert theirs.standard_error == approx(ours.std(), rel=0.1)
