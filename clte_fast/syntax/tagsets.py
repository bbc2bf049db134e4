"""What the labels of the common treebanks mean: UD, Penn and Stanford, Alpino and CGN, TIGER."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray


class Category(IntEnum):
    """A coarse class of tags, for words and phrases alike."""

    OTHER = 0
    NOMINAL = 1
    VERBAL = 2
    ADPOSITIONAL = 3
    ADJECTIVAL = 4
    ADVERBIAL = 5
    CLAUSAL = 6
    PUNCTUATION = 7


class Role(IntEnum):
    """A coarse class of relations."""

    OTHER = 0
    SUBJECT = 1
    OBJECT = 2
    PREDICATE = 3


TAGS = {
    Category.NOMINAL: """NOUN PROPN PRON NUM  NN NNS NNP NNPS PRP WP EX CD NP NX WHNP
        noun name pron num n vnw tw spec np  NE PPER PDS PIS PRELS CARD PN CNP""",
    Category.VERBAL: """VERB AUX  VB VBD VBG VBN VBP VBZ MD VP  verb ww inf ti oti ppart ppres
        VVFIN VVINF VVIZU VVPP VVIMP VAFIN VAINF VAPP VMFIN VMINF VZ CVP""",
    Category.ADPOSITIONAL: "ADP  IN TO PP WHPP  prep vz pp  APPR APPRART APPO CPP",
    Category.ADJECTIVAL: "ADJ  JJ JJR JJS ADJP WHADJP  adj ap  ADJA ADJD AP CAP",
    Category.ADVERBIAL: "ADV  RB RBR RBS WRB ADVP WHADVP  adv bw advp  AVP",
    Category.CLAUSAL: """ROOT TOP S SBAR SBARQ SINV SQ FRAG
        top smain ssub sv1 svan cp rel whq whrel whsub du  VROOT CS""",
    Category.PUNCTUATION: "PUNCT  . , : `` '' -LRB- -RRB- HYPH NFP  punct let  $. $, $(",
}
RELATIONS = {
    Role.SUBJECT: "nsubj csubj nsubjpass csubjpass su SB",
    Role.OBJECT: "obj iobj dobj obj1 obj2 OA DA",
    Role.PREDICATE: "root ccomp xcomp vc predc body OC PD",
}
UNIVERSAL = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root vocative xcomp"""
UNIVERSAL_RELATIONS = {relation: number for number, relation in enumerate(UNIVERSAL.split())}
# A passive says what its active does, so its arguments are compared in their active roles.
ACTIVE_RELATIONS = {"nsubj:pass": "obj", "csubj:pass": "ccomp", "obl:agent": "nsubj"}

_CATEGORIES = {tag: category for category, tags in TAGS.items() for tag in tags.split()}
_ROLES = {name: role for role, names in RELATIONS.items() for name in names.split()}


@lru_cache(1024)
def category(tag: str) -> Category:
    return _CATEGORIES.get(tag, Category.OTHER)


def plain_relation(relation: str) -> str:
    """The relation in the active voice, without its subtype."""
    return ACTIVE_RELATIONS.get(relation) or relation.partition(":")[0]


@lru_cache(1024)
def role(relation: str) -> Role:
    return _ROLES.get(plain_relation(relation), Role.OTHER)


def by_label(fact: Callable[[str], int], labels: Iterable[str]) -> NDArray[np.int32]:
    """A fact about each label, as an array that label ids index."""
    return np.fromiter(map(fact, labels), np.int32)
