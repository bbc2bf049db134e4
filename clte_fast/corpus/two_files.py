"""Two line-aligned files."""

from collections.abc import Iterator

from clte_fast.corpus.lines import with_endings
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.reader import Reader
from clte_fast.corpus.writing import weave
from clte_fast.errors import DataError


class TwoFiles(Reader):
    format = "two files"
    files = 2

    def __iter__(self) -> Iterator[Pairs]:
        first, second = map(self.line_reader, self.sources)

        def available() -> int:
            counts = first.available(), second.available()
            if any(counts) and not all(counts):
                raise DataError(
                    f"{first.name} has {first.count_all()} lines, but {second.name} has "
                    f"{second.count_all()}; the two files need a line each for every pair"
                )
            return min(counts)

        count = available()
        while count:
            (sources, bad), (targets, also_bad) = first.take(count), second.take(count)
            records = with_endings(sources), with_endings(targets)
            pairs = Pairs(sources, targets, records, bad=bad | also_bad)
            if first.lines_read == count:
                skipped = int(bool(self.settings.header))
                self.heads = [
                    lines.mark + weave(part.take(slice(skipped))).data
                    for lines, part in zip((first, second), records, strict=True)
                ]
                pairs = pairs.take(slice(skipped, None))
            # Looking ahead holds the last rows back, so that unequal files never look finished.
            count = available()
            yield pairs
