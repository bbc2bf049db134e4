"""How long jobs tell of their progress. The command line draws it; Python callers get silence."""

import logging
from collections.abc import Callable

Advance = Callable[[int], None]


class Progress:
    def stage(self, name: str, total: int | None = None) -> Advance:
        """Begin a stage of `total` pairs. The result is called with each number of pairs done."""
        return lambda pairs: None

    def note(self, message: str) -> None:
        logging.getLogger("clte_fast").warning(message)
