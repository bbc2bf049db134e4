"""The compiled kernels. Their sources are in src_cython/; the stubs here give their types."""
