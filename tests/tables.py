"""Small tables with known groups, and a way to walk them."""

import numpy as np
import pandas as pd

from engines.core.distances import square_distances
from engines.core.progress import silent
from engines.core.sampling import pool_by_content
from engines.mixture.family import count_parameters
from engines.mixture.rows import Columns
from engines.trust import classification
from wizard.analysis.state import Request
from wizard.analysis.walk import Walk, load_flow
from wizard.data.read.files import from_frame
from wizard.data.recipe import recipe_of

QUICK = {"resamples": 0}


def blobs(n=150, k=3, p=3, gap=9.0, seed=0):
    rng = np.random.default_rng(seed)
    centres = gap * np.eye(max(k, p))[:k, :p]
    return pd.DataFrame(centres[np.arange(n) % k] + rng.normal(size=(n, p)), columns=[f"x{j + 1}" for j in range(p)])


def items(n=300, k=2, q=6, levels=3, loyalty=0.8, seed=0):
    rng = np.random.default_rng(seed)
    favourite = (np.arange(n)[:, None] % k * (1 + np.arange(q) % 2) + np.arange(q)) % levels
    favourite = np.where(np.arange(n)[:, None] % k == 1, (np.arange(q) + 1) % levels, favourite)
    codes = np.where(rng.random((n, q)) < loyalty, favourite, rng.integers(levels, size=(n, q)))
    return pd.DataFrame(np.array(list("abcdefghij"))[codes], columns=[f"q{j + 1}" for j in range(q)])


def ratings(n=500, traits=2, each=5, levels=5, seed=0):
    """A battery driven by continuous traits, with no groups."""
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(n, traits)).repeat(each, axis=1) + rng.normal(0, 0.8, (n, traits * each))
    return pd.DataFrame(np.digitize(scores, np.linspace(-2, 2, levels + 1)[1:-1]) + 1).add_prefix("q")


def mixed(n=200):
    return blobs(n, k=2).join(items(n, q=3))


def start(frame, settings=None, edits=(), flow=None):
    return Walk(flow or load_flow(), Request(from_frame(frame), QUICK | (settings or {}), tuple(edits)))


def go_on(walk, answers=None, until=None):
    """Walk to the end, or to the node `until`. `answers` lists, by node, what to say on its first visits."""
    waiting = {node: list(values) for node, values in (answers or {}).items()}
    while not walk.finished and walk.node_id != until:
        if walk.prompt:
            given = waiting.get(walk.node_id)
            walk.answer(given.pop(0) if given else walk.prompt.offer.recommended)
        else:
            walk.advance()
    assert not any(waiting.values()), f"never asked: {waiting}"
    return walk


def route(walk):
    return [visit.node for visit in walk.trail]


def silhouettes(values, labels, weights=None, tick=silent):
    pool = pool_by_content(values, np.empty((len(values), 0), int), labels, weights, tick)
    return classification.silhouettes(lambda rows: square_distances(values[rows]), pool, labels)


def parameters(k, n_levels, p=0, covariance=None):
    return count_parameters(Columns(tuple(n_levels), None, np.zeros(p), None), k, covariance)


def recipe(dataset):
    return recipe_of(dataset, dataset.encode())
