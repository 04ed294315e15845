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
from wizard.data.dataset import prepare
from wizard.data.read.files import from_frame
from wizard.data.recipe import recipe_of
from wizard.data.thresholds import Thresholds

QUICK = {"resamples": 0, "max_k": 5}  # None for a setting gives its default back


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
    given = {name: value for name, value in (QUICK | (settings or {})).items() if value is not None}
    return Walk(flow or load_flow(), Request(from_frame(frame), given, tuple(edits)))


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


def typed_table(table):
    return prepare(table, Thresholds.of(load_flow().settings))


def recipe(dataset):
    return recipe_of(dataset, dataset.encode())


def receipts(customers=90, seed=0):
    """Regulars, who came lately and often, and lapsed customers, who came a few times long ago."""
    rng = np.random.default_rng(seed)
    who = np.arange(customers).repeat(np.where(np.arange(customers) % 2, 20, 3) + rng.integers(0, 3, customers))
    ago = np.where(who % 2, rng.integers(0, 90, len(who)), rng.integers(200, 360, len(who)))
    days = (pd.Timestamp("2024-12-31") - pd.to_timedelta(ago, "D")).strftime("%Y-%m-%d")
    paid = rng.lognormal(7, 0.3, len(who)).round()
    frame = pd.DataFrame({"member": [f"M{each:03}" for each in who], "day": days, "paid": paid})
    return frame.sort_values("day", ignore_index=True)


def styled(n=400, seed=0):
    """Everyone ranks eight items alike, but half the people answer two points higher."""
    rng = np.random.default_rng(seed)
    answers = 2.5 + np.linspace(-1, 1.5, 8) + 2.5 * (np.arange(n)[:, None] % 2) + rng.normal(0, 0.6, (n, 8))
    return pd.DataFrame(answers.round().clip(1, 7).astype(int)).add_prefix("q")


def ordered_ratings(n, seed=0, q=12):
    """Five-point answers, cut from normal scores whose means differ among three classes; and those classes."""
    rng, truth = np.random.default_rng(seed), np.arange(n) % 3
    scores = 1.4 * (truth[:, None] == np.arange(q) % 3) + rng.normal(size=(n, q))
    return pd.DataFrame(np.digitize(scores, [-0.9, -0.1, 0.7, 1.5]) + 1).add_prefix("q"), truth


def two_families(n=200, seed=0):
    """Six attitudes part the even rows from the odd, and four kinds of spending the first half from the second."""
    rng, rows = np.random.default_rng(seed), np.arange(n)[:, None]
    attitudes = rng.normal(np.where((rows + np.arange(6)) % 2, 4.2, 1.8), 0.7).round().clip(1, 5).astype(int)
    spending = rng.normal(np.where(rows < n // 2, 40, 70), 4, (n, 4)).round(1)
    frame = pd.DataFrame(attitudes, columns=[f"Q{j}" for j in range(1, 7)])
    return frame.join(pd.DataFrame(spending, columns=["food", "drink", "travel", "books"]))


def weighings(calves=30, seed=0):
    """In long form. Every other calf grows faster."""
    rng, (calf, week) = np.random.default_rng(seed), np.divmod(np.arange(4 * calves), 4)
    mass = rng.normal(40 + (5 * week + 3) * (1 + calf % 2), 0.8).round(1)
    return pd.DataFrame({"calf": [f"c{each}" for each in calf], "week": 4 * week, "mass": mass})


def species(sites=45, seed=0):
    """Counts, of very different totals. Each of three habitats, in turn, has six species of its own."""
    rng, habitat = np.random.default_rng(seed), np.arange(sites)[:, None] % 3
    means = np.where(habitat == np.arange(18) % 3, rng.uniform(2, 9, 18), 0.05) * rng.uniform(1, 5, (sites, 1))
    return pd.DataFrame(rng.poisson(means), columns=[f"sp_{letter}" for letter in "abcdefghijklmnopqr"])
