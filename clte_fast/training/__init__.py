"""From a corpus to a model: draw a sample, and learn from it afresh or on top of a model."""
