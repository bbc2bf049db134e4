"""What the methods on node scores share."""

from collections.abc import Mapping

from clte_fast.evaluation.labelled import Labelled
from clte_fast.methods.similarity import SimilarityMethod
from clte_fast.model_file import Section
from clte_fast.syntax.node_model import SECTION


class NodeMethod(SimilarityMethod):
    """If the model has no node model, fitting learns one from the word links of its pairs."""

    needs_trees = True

    def learn(self, labelled: Labelled) -> Mapping[str, Section]:
        from clte_fast.syntax.training import train_nodes

        return {} if SECTION in self.model.sections else train_nodes(self.model, [labelled.pairs])
