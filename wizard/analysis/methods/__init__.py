"""The table of methods. Nothing else asks which one is in use: a solution holds its `Fit`, which answers for itself."""

from wizard.analysis.methods import kmeans, mixture, robust, tree
from wizard.analysis.methods.base import Method

METHODS: dict[str, Method] = {
    "hierarchical": tree.METHOD,
    "kmeans": kmeans.METHOD,
    "gmm": mixture.method("gmm"),
    "lca": mixture.method("lca"),
    "mixed": mixture.method("mixed"),
    "robust": robust.METHOD,
}
