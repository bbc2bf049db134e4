import sys

from clte_fast.cli import main

sys.exit(main())
