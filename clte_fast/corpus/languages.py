"""Languages, as file suffixes and column headers name them."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from clte_fast.output import COMPRESSED

# ISO 639-1.
CODES = frozenset(
    re.findall(
        "..",
        "aaabaeafakamanarasavayazbabebgbibmbnbobrbscacechcocrcscucvcydadedvdzeeeleneoeseteufafffifj"
        "fofrfygagdglgngugvhahehihohrhthuhyhziaidieigiiikioisitiujajvkakgkikjkkklkmknkokrkskukvkwky"
        "lalblglilnloltlulvmgmhmimkmlmnmrmsmtmynanbndnengnlnnnonrnvnyocojomorospapiplpsptqurmrnroru"
        "rwsascsdsesgsiskslsmsnsosqsrssstsusvswtatetgthtitktltntotrtstttwtyugukuruzvevivowawoxhyiyo"
        "zazhzu",
    )
)
ALIASES = {
    "en": "eng english engels",
    "nl": "nld dut dutch nederlands",
    "de": "deu ger german deutsch",
    "fr": "fra fre french français",
    "es": "spa spanish español",
    "it": "ita italian italiano",
    "pt": "por portuguese",
    "ru": "rus russian",
    "zh": "zho chi chinese",
    "ja": "jpn japanese",
}
_BY_ALIAS = {alias: code for code, aliases in ALIASES.items() for alias in aliases.split()}


def language_of(name: str) -> str | None:
    """The two-letter code that `EN-GB`, `nld_Latn` or `Dutch` stands for."""
    match = re.fullmatch(r"([^\W_]+)([-_]([a-z]{2}|[a-z]{4}|\d{3}))?", name.strip().lower())
    if match is None:
        return None
    return match[1] if match[1] in CODES else _BY_ALIAS.get(match[1])


def primary(name: str) -> str:
    """The same, or for a language that has no such code, the first part of its tag."""
    first = re.split("[-_]", name.strip().lower())[0]
    return language_of(first) or first


def closeness(tag: str, wanted: str) -> int:
    """2 if the tags differ only in case, 1 if they are of one language, and else 0."""
    if tag.lower().replace("_", "-") == wanted.lower().replace("_", "-"):
        return 2
    return int(primary(tag) == primary(wanted))


def find_languages(tags: Sequence[str], wanted: tuple[str, str] | None) -> tuple[int, int] | None:
    """Which two of the tags are closest to the wanted ones, if both are there."""
    ranks = [[closeness(tag, language) for tag in tags] for language in wanted or ()]
    if not ranks or not all(map(any, ranks)):
        return None
    source, target = (rank.index(max(rank)) for rank in ranks)
    return None if source == target else (source, target)


def suffixes_of(path: str) -> list[str]:
    """A path's suffixes in lower case, last first, without that of its compression."""
    suffixes = [suffix.lower() for suffix in PurePath(path).suffixes]
    return [suffix[1:] for suffix in reversed(suffixes) if suffix not in COMPRESSED]


def languages_of_paths(paths: list[str]) -> tuple[str, str] | None:
    """From `corpus.en` and `corpus.nl.gz`, or from `corpus.en-nl.tsv`."""
    names = [[suffix for suffix in suffixes_of(path) if suffix != "txt"] for path in paths]
    if len(paths) == 2:
        candidates = [[each[0] if each else "" for each in names]]
    else:
        candidates = [suffix.split("-") for suffix in names[0] if suffix.count("-") == 1]
    for candidate in candidates:
        source, target = map(language_of, candidate)
        if source and target:
            return source, target
    return None
