"""The course's real data. data/README.md gives each set's source, units and terms."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsqlib import inputs

FOLDER = Path(__file__).parent / "data"


def load(name: str) -> NDArray[Any]:
    """A table with named columns, as in `load("penguins")["body_mass_g"]`."""
    inputs.choice(name, "name", sorted(path.stem for path in FOLDER.glob("*.csv")))
    path = FOLDER / f"{name}.csv"
    return np.genfromtxt(path, delimiter=",", names=True, dtype=None, encoding="utf-8")
