"""Measure the solver on real sentences, and then on a million phrases from each generator.

This is `phrasehang bench`, and takes its options.
"""

import sys
from importlib.util import find_spec

from phrasehang.cli.main import main

if __name__ == "__main__":
    if not all(map(find_spec, ("click", "numba", "platformdirs", "prompt_toolkit", "rich"))):
        sys.exit("Install phrasehang first, or activate its virtual environment: see README.md.")
    main(["bench", *sys.argv[1:]])
