from typing import final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

class Unusable(ValueError): ...

@disjoint_base
class Scanner:
    @property
    def rest(self) -> bytes: ...
    @property
    def line(self) -> int: ...
    @property
    def count(self) -> int: ...
    def feed(self, block: bytes) -> None: ...

@final
class Links(Scanner):
    def clear(self) -> None: ...
    def groups(self) -> list[int]: ...
    def describe(self, row: int) -> tuple[str, int]: ...

@final
class Paragraphs(Scanner): ...

def join(
    links: Links,
    first: int,
    last: int,
    left: Paragraphs,
    right: Paragraphs,
    room: int,
    longest: int,
) -> tuple[bytes, NDArray[np.int64]]: ...
