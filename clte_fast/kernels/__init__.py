"""The compiled kernels that are useful by themselves, singly and in batches."""
