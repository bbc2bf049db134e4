from collections.abc import Hashable, Iterator
from typing import final

@final
class Numbering:
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Hashable]: ...
