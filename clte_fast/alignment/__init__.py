"""Word alignment: training, decoding and symmetrisation."""

from clte_fast.alignment.aligner import Aligner
from clte_fast.alignment.symmetrization import SYMMETRIZATIONS

__all__ = ["ALIGNERS", "SYMMETRIZATIONS", "Aligner"]

ALIGNERS = ("joint", "ibm1", "hmm")
