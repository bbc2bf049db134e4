"""The five heuristics that merge forward and reverse links."""

from clte_fast._core import links
from clte_fast.errors import UsageError
from clte_fast.ragged import Ragged

# Whether to grow the intersection, and how many unlinked words a final link then needs.
HEURISTICS = {
    "intersect": (False, 3),
    "union": (False, 0),
    "grow-diag": (True, 3),
    "grow-diag-final": (True, 1),
    "grow-diag-final-and": (True, 2),
}
SYMMETRIZATIONS = ("posterior", *HEURISTICS)


def symmetrize(forward: Ragged, reverse: Ragged, heuristic: str) -> Ragged:
    """Both directions have (source position, target position) rows, and so has the result."""
    if heuristic not in HEURISTICS:
        names = ", ".join(SYMMETRIZATIONS)
        raise UsageError(f"unknown symmetrisation {heuristic!r}; choose from {names}")
    return Ragged(*links.symmetrize(forward, reverse, *HEURISTICS[heuristic]))
