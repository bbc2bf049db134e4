"""Build every Cython module under src_cython/. CLTE_SANITIZE=1 builds them for debugging."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("src_cython/clte_fast/_core")
SANITIZE = os.environ.get("CLTE_SANITIZE") == "1"
BUILD = "build/sanitized" if SANITIZE else "build"
# One copy of Cython's memoryview support, in place of one per module, halves the build.
SHARED = "clte_fast._core._cython_shared"

# Fused multiply-adds would make the vector and the plain path round differently.
compile_args = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
# GCC warns in vain about vectors, both as arguments of inlined functions and in arrays.
compile_args += ["-Wno-psabi", "-Wno-uninitialized"]
link_args = []
if SANITIZE:
    link_args = ["-fsanitize=address,undefined"]
    compile_args += [*link_args, "-O1", "-g", "-fno-sanitize-recover=all", "-fno-wrapv"]

extensions = [
    Extension(
        f"clte_fast._core.{source.stem}",
        [str(source)],
        include_dirs=[str(CORE)],
        depends=[str(header) for header in CORE.glob("*.h")],
        extra_compile_args=compile_args,
        extra_link_args=link_args,
    )
    for source in sorted(CORE.glob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        [*extensions, Extension(SHARED, [f"{BUILD}/_cython_shared.c"], extra_compile_args=["-g0"])],
        include_path=["src_cython"],
        build_dir=BUILD,
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": SANITIZE,
            "initializedcheck": SANITIZE,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
        },
    ),
    options={"build": {"build_base": BUILD}, "build_ext": {"parallel": os.cpu_count()}},
)
