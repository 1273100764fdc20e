"""The process that compiles the kernels, and writes their machine code to standard output."""

import os
import sys
import threading


def _leave_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    from numba.core.registry import cpu_target

    from phrasehang.language.wordlist import model_of_words
    from phrasehang.solvers.kernels import referee
    from phrasehang.solvers.kernels.codegen import machine_code
    from phrasehang.solvers.kernels.instrument import time_stages
    from phrasehang.solvers.kernels.knowledge import knowledge_of
    from phrasehang.solvers.kernels.structs import example_of

    if "timed" in sys.argv:
        time_stages()
    model = model_of_words({"a": 1})  # every model has the same types
    work = example_of(referee.Workspace)
    known = knowledge_of(model, model.phrases)
    # On Windows, loading a native library can hang while a thread reads standard input (numpy's
    # issue 24290). So all of them load first, including those that numba would load late.
    cpu_target.target_context.refresh()
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    sys.stdout.buffer.write(machine_code(referee.run, work, known, False, *referee.NO_GAMES))
    sys.stdout.flush()
    os._exit(0)
