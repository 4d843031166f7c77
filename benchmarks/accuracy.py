"""Correct digits on the NIST StRD linear regression sets: python -m benchmarks.accuracy FOLDER"""

import argparse
import re
from pathlib import Path

import numpy as np
import scipy.linalg
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import lsqlib

PEERS = {
    "numpy `lstsq`": lambda X, y: np.linalg.lstsq(X, y)[0],
    "scipy `gelsy`": lambda X, y: scipy.linalg.lstsq(X, y, lapack_driver="gelsy")[0],
    "scikit-learn": lambda X, y: LinearRegression(fit_intercept=False).fit(X, y).coef_,
    "statsmodels QR": lambda X, y: sm.OLS(y, X).fit(method="qr").params,
}


def digits(weights, certified):
    """Correct digits of the worst coefficient. NIST certifies 15."""
    return float(np.clip(-np.log10(np.abs(weights / certified - 1).max() + 1e-15), 0, 15))


def score(path):
    text = path.read_text(encoding="utf-8")
    estimates = dict(re.findall(r"^\s*B(\d+)\s+(\S+)\s+\S+\s*$", text, re.MULTILINE))
    certified = np.array(list(estimates.values()), dtype=float)
    table = np.loadtxt(text.rpartition("Data:")[2].splitlines()[1:])
    y, X = table[:, 0], table[:, 1:]
    if X.shape[1] == 1 and "0" in estimates:
        ours = lsqlib.polyfit(X, y, len(certified) - 1).weights
        X = X ** np.arange(len(certified))
    else:
        X = sm.add_constant(X) if "0" in estimates else X
        ours = lsqlib.solve(X, y).weights
    return [digits(w, certified) for w in [ours, *(peer(X, y) for peer in PEERS.values())]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NIST's .dat files")
    scores = {path.stem: score(path) for path in sorted(parser.parse_args().folder.glob("*.dat"))}
    if not scores:
        parser.error("that folder has no .dat file")
    print("| Set | lsqlib |", " | ".join(PEERS), "|\n" + "|---" * (len(PEERS) + 2) + "|")
    for name, row in scores.items():
        print(f"| {name} |", " | ".join(f"{value:.1f}" for value in row), "|")
    raise SystemExit(min(row[0] for row in scores.values()) < 13)
