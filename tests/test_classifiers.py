import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Perceptron, RidgeClassifier

import lsqlib

RULES = [lsqlib.mse_classifier, lsqlib.perceptron]


def clouds(seed, distance, sizes=(25, 15), D=2):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    centres = distance * rng.normal(size=(len(sizes), D))
    return rng.normal(size=(len(labels), D)) + centres[labels], labels


def test_the_textbook_example():
    X, labels = [[1, 2], [2, 0], [3, 1], [2, 3], [1, 1]], [1, 1, -1, -1, -1]
    assert_allclose(lsqlib.mse_classifier(X[:4], labels[:4]).weights * 3, [11, -4, -2])
    assert_allclose(lsqlib.mse_classifier(X, labels).weights * 71, [87, -36, -26])


@pytest.mark.parametrize("seed", range(5))
def test_two_classes_match_scikit_learn(seed):
    X, labels = clouds(seed, 1)
    theirs = RidgeClassifier(alpha=0).fit(X, labels)
    assert_allclose(lsqlib.mse_classifier(X, labels).scores(X), theirs.decision_function(X))
    X = X + 8 * labels[:, None] - 2
    ours, theirs = lsqlib.perceptron(X, labels), Perceptron(shuffle=False, tol=None).fit(X, labels)
    assert ours.status == "converged"
    assert_allclose(ours.scores(X), theirs.decision_function(X))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("pair", [(-1, 1), (False, True), ("cat", "dog"), (0.5, 2.5)])
@pytest.mark.parametrize("box", [np.array, list, pd.Series, pd.Categorical, lambda a: a[:, None]])
def test_any_labels_give_the_same_boundary(rule, pair, box):
    X, labels = clouds(0, 2)
    plain, named = rule(X, labels), rule(X, box(np.array(pair)[labels]))
    assert_allclose(named.weights, plain.weights)
    assert named.predict(X).tolist() == [pair[k] for k in plain.predict(X)]
