"""Word alignment: training, decoding and symmetrisation."""

from typing import TYPE_CHECKING

from clte_fast.alignment.aligner import Aligner
from clte_fast.alignment.symmetrization import SYMMETRIZATIONS

if TYPE_CHECKING:
    from clte_fast.alignment.em import Trainer
    from clte_fast.model_file import Section
    from clte_fast.text import Tokens
    from clte_fast.text.backoff import Backoff, Lexemes

__all__ = ["ALIGNERS", "SYMMETRIZATIONS", "Aligner", "load_aligner", "make_trainer"]

ALIGNERS = ("joint", "ibm1", "hmm", "ibm3", "ibm4")


def make_trainer(
    name: str, sample: "Tokens", lexemes: "Lexemes", backoff: "Backoff", keep_links: bool = False
) -> "Trainer":
    """Its `train` gives the aligner of that name. With `keep_links`, its `links` then holds the
    links of the whole sample."""
    from clte_fast.alignment.em import RECIPES, Trainer

    if name in RECIPES:
        return Trainer(RECIPES[name], sample, lexemes, backoff, keep_links)
    from clte_fast.alignment.schedule import FertilityTrainer

    return FertilityTrainer(name, sample, lexemes, backoff, keep_links)


def load_aligner(section: "Section", backoff: "Backoff") -> Aligner:
    """The aligner whose `section` this was."""
    if "fertility" not in section.settings:
        return Aligner.from_section(section, backoff)
    from clte_fast.alignment.fertility import FertilityAligner

    return FertilityAligner.from_section(section, backoff)
