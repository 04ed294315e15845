import numpy as np

from wizard.analysis.solution import pool_membership


def test_membership_of_a_class_in_no_cluster_goes_to_the_cluster_that_the_row_joined():
    membership = np.array([[0.5, 0.1, 0.2, 0.2], [0.1, 0.1, 0.1, 0.7]])
    pooled = pool_membership(membership, np.array([0, 1, 0, -1]), np.array([0, 1]))
    np.testing.assert_allclose(pooled, [[0.9, 0.1], [0.2, 0.8]])
