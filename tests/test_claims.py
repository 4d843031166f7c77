"""What the prose says that you should see, wherever no cell prints it."""

import numpy as np
from pytest import approx

import lsqlib
from tests.lessons import caption, figures, lesson


def test_00():
    demo = lesson("00").var.first_slider
    scores = dict(figures(demo, guess=guess) for guess in demo.controls["guess"].values)
    assert min(scores, key=scores.get) == 25 and (scores[25], scores[24]) == (90, 95)


def test_01():
    v = lesson("01").var
    intercepts, slopes = (control.values for control in v.line_by_hand.controls.values())

    def best(slopes):
        return min((v.sum_of_squares(v.X, v.y, [a, b]), a, b) for a in intercepts for b in slopes)

    assert best(slopes) == approx((4.71, 2.5, 0.4), abs=0.005) and best([0.6])[1] == 1.5
    assert abs(v.y - v.X @ [2.5, 0.4]).min() > 0.2
    assert figures(v.line_by_hand, intercept=4.25, slope=0)[1] == 0
    assert figures(v.perceptron_against_mse, distance=4, step=60) == [1, 0, 10]
    assert lsqlib.perceptron(v.samples, v.labels, steps=5000).status == "max_steps"


def test_02():
    v = lesson("02").var
    assert figures(v.projection, weight=1.5) == [5, 90, 0]
    assert figures(v.projection, weight=1.4)[2] > 0 > figures(v.projection, weight=1.6)[2]
    angles = v.merging_columns.controls["angle"].values[:-1]
    assert {figures(v.merging_columns, angle=angle)[3] for angle in angles} == {0.01}
    assert figures(v.merging_columns, angle=1.5)[:3] == [2, 4.82, -2.82]
    assert figures(v.merging_columns, angle=0)[:3] == [1, 1, 1]
    assert (v.Y[:4].T @ v.Y[:4]).tolist() == [[4, 8, 6], [8, 18, 11], [6, 11, 14]]


def test_03():
    v = lesson("03").var
    fractions = v.learning_rate.controls["fraction"].values
    runs = {f: lsqlib.gradient_descent(v.X, v.y, rate=f * v.limit, steps=60) for f in fractions}
    assert min(runs, key=lambda f: runs[f].losses[-1]) == 0.92
    assert runs[0.99].losses[[0, -1]] == approx([28.0, 2.9], abs=0.05)
    assert round(runs[1.01].losses[-1]) == 296 and runs[1].losses[-1] > 27
    assert "diverging" in caption(v.learning_rate, fraction=1.01)
    assert np.linalg.norm(runs[0.01].weights - v.best) > 1
    assert ((runs[0.92].path[:6] - v.best) @ v.X.mean(axis=0) > 0).tolist() == [False, True] * 3
    settings = [(0, 1), (0, v.x.std()), (1, 1), (1, v.x.std())]
    found = [figures(v.centre_and_scale, removed=r, divisor=d) for r, d in settings]
    assert [kappa for kappa, _ in found] == [15.9, 25.8, 2.7, 1] and found[-1][1] == 1
    none, best, heavy = (figures(v.momentum, beta=beta)[1] for beta in (0, 0.7, 0.95))
    assert (none, best) == (585, 108) and heavy > none


def test_04():
    v = lesson("04").var

    def floor(rate, batch_size):
        return figures(v.rate_and_batch, rate=rate, batch_size=batch_size)[1]

    assert floor(0.0025, 1) > 1 > floor(0.16, 1) > 1.5 * floor(0.04, 1)
    assert floor(0.16, 4) == approx(floor(0.04, 1), rel=0.25) and floor(0.16, 100) < 1e-6
    *_, decayed, constant = figures(v.decaying_rate, decay=0.01)
    assert 4.5 < constant / decayed < 6 and figures(v.decaying_rate, decay=1)[2] > 1
    assert v.stochastic.losses[499] - v.lowest < 0.01
    overtaken = np.argmax(v.batch.losses < v.stochastic.losses[::500])
    assert 24 <= overtaken < 100


def test_05():
    v = lesson("05").var
    line, cubic, wild = (figures(v.polynomial_degree, degree=m) for m in (1, 3, 14))
    assert min(line[:2]) > 0.5 and cubic[1] == approx(0.25, abs=0.02)
    assert wild[0] == 0 and wild[1] > 2 and wild[2] > 10_000
    assert figures(v.polynomial_degree, degree=14, size=200)[1] < 0.27
    assert figures(v.polynomial_degree, degree=14, noise=0)[1] == 0
    assert all(np.diff(errors[0]).max() < 1e-9 for _, _, errors in v.experiments.values())
    assert v.table[12].max() > 100 * v.table[12].min() and v.table[3].max() < 3 * v.table[3].min()
    assert {0, 29} & set(v.folds[v.table[12].argmax()])
