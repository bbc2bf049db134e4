"""The compiled kernels that are useful by themselves, singly and in batches. They need no model.

Each module is one kernel: edit_distance, measures, assignment, triples and tree_edit.
"""
