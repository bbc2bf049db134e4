"""One explained pair, drawn for a terminal. Without colour, the drawing says just as much."""

import unicodedata
from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from clte_fast.cleaning.glossary import LABEL_MEANINGS, REASON_MEANINGS
from clte_fast.scoring.explanation import Explanation, Span

MISSING = "bold red"
MARGIN = len("backward  ")
BAR = 20
GAP = "  "


class Drawing:
    """A Rich renderable: `rich.print(Drawing(model.explain(source, target)))`."""

    def __init__(self, pair: Explanation) -> None:
        self.pair = pair

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        pair, plain = self.pair, options.ascii_only
        rows: list[tuple[str, Text]] = [
            ("source", _marked(pair.source, pair.source_spans)),
            ("target", _marked(pair.target, pair.target_spans)),
            ("", Text()),
        ]
        if pair.source_tokens and pair.target_tokens:
            blocks = _blocks(list(self._columns("|" if plain else "│")), options.max_width - MARGIN)
            for number, block in enumerate(blocks):
                rows += [("" if number else "links", block), ("", Text())]
        colour = "bold green" if pair.label == "bidirectional" else MISSING
        rows += [
            ("score", _gauge(pair.score, "a true translation", plain)),
            ("forward", _gauge(pair.forward, "the source entails the target", plain)),
            ("backward", _gauge(pair.backward, "the target entails the source", plain)),
            ("label", Text.assemble((pair.label, colour), f": {LABEL_MEANINGS[pair.label]}")),
        ]
        if pair.reason:
            meaning = REASON_MEANINGS[pair.reason]
            rows.append(("reason", Text.assemble((pair.reason, colour), f": {meaning}")))
        for side, text, spans in (
            ("target", pair.source, pair.source_spans),
            ("source", pair.target, pair.target_spans),
        ):
            for start, end in spans:
                stretch = (_printable(text[start:end]), MISSING)
                rows.append(("missing", Text.assemble(f"from the {side}: ", stretch)))
        for name, content in rows:
            for number, line in enumerate(
                content.wrap(console, max(1, options.max_width - MARGIN))
            ):
                whole = Text.assemble((("" if number else name).ljust(MARGIN), "dim"), line)
                whole.rstrip()
                yield whole

    def _columns(self, stroke: str) -> Iterator[tuple[Text, Text, Text]]:
        """Each source word above its translations. A target word without a link stands alone,
        after the target word that it follows."""
        pair = self.pair
        sources = _words(pair.source, pair.source_tokens, pair.source_spans)
        targets = _words(pair.target, pair.target_tokens, pair.target_spans)
        partners: list[list[int]] = [[] for _ in sources]
        column_of: dict[int, int] = {}
        for i, j in sorted(pair.links):
            partners[i].append(j)
            column_of[j] = i
        loose: dict[int, list[Text]] = {}
        place = -1
        for j, word in enumerate(targets):
            place = column_of.get(j, place)
            if j not in column_of:
                loose.setdefault(place, []).append(word)
        for i in range(-1, len(sources)):
            if i >= 0:
                below = Text(" ").join(targets[j] for j in partners[i])
                yield sources[i], Text(stroke if partners[i] else "", "cyan"), below
            yield from ((Text(), Text(), word) for word in loose.get(i, []))


def _printable(text: str) -> str:
    """Control characters would be commands to the terminal. Offsets stay as they are."""
    return "".join(
        character
        if unicodedata.category(character) not in ("Cc", "Zl", "Zp")
        else " "
        if character.isspace()
        else "\ufffd"
        for character in text
    )


def _marked(text: str, spans: list[Span]) -> Text:
    text, marked, done = _printable(text), Text(), 0
    for start, end in spans:
        marked.append(text[done:start]).append(f"[[{text[start:end]}]]", MISSING)
        done = end
    return marked.append(text[done:])


def _words(text: str, tokens: list[Span], spans: list[Span]) -> list[Text]:
    text = _printable(text)
    return [
        Text(text[start:end], MISSING if any(a <= start < b for a, b in spans) else "")
        for start, end in tokens
    ]


def _blocks(columns: list[tuple[Text, Text, Text]], width: int) -> Iterator[Text]:
    """The columns side by side, in as many blocks of three lines as the width needs."""
    lines, used = [Text(), Text(), Text()], 0
    for column in columns:
        size = max(cell.cell_len for cell in column) + len(GAP)
        if used and used + size > width:
            yield Text("\n").join(lines)
            lines, used = [Text(), Text(), Text()], 0
        for line, cell in zip(lines, column, strict=True):
            line.append(cell).append(" " * (size - cell.cell_len))
        used += size
    yield Text("\n").join(lines)


def _gauge(probability: float, meaning: str, plain: bool) -> Text:
    full, empty = "#." if plain else "█░"
    filled = round(probability * BAR)
    bar = (full * filled, "cyan"), (empty * (BAR - filled), "dim")
    return Text.assemble((f"{probability:.4f} ", "bold"), *bar, f" {meaning}")
