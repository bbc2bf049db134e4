"""The scorer as a step in other corpus tools. Nothing else in the package imports these."""
