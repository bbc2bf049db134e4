"""The default scorer: features of an aligned pair, and a classifier fitted on synthetic faults."""
