"""A warm interpreter that forks for each case of a script. run/server.rs gives the protocol.

The script is compiled here and only ever run in a fork, as `__main__`.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys

# `typing` itself is slow to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# Importing these takes longer than a case does, and leaves nothing that a fork must not share.
# `random` seeds itself anew in each fork.
PRELOADED = frozenset(
    """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools
    heapq itertools json math operator queue random re statistics string threading time typing
    """.split()  # noqa: SIM905
)
SIGKILL = 9


def names_in(code: CodeType) -> set[str]:
    """The names that the code and its functions use, among them those of the modules imported."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def preload(names: set[str], home: str) -> None:
    """Imports library modules, and gives up if a file beside the script would hide one."""
    before = set(sys.modules)
    for name in sorted(names & PRELOADED):
        __import__(name)
    loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
    beside = set(os.listdir(home))
    if any(name in beside or name + ".py" in beside for name in loaded):
        sys.exit(1)


def serve(request_pipe: str, reply_pipe: str) -> list[str]:
    """Returns only in a fork, with the arguments of its case."""
    requests = os.open(request_pipe, os.O_RDONLY)
    replies = os.open(reply_pipe, os.O_WRONLY)
    account = (0, 0, 0)
    while True:
        child = os.fork()
        if child == 0:
            break
        os.setpgid(child, child)
        os.write(replies, b"%d %d %d %d\n" % (*account, child))
        _, status, usage = os.wait4(child, 0)
        account = (status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss)
        try:
            os.killpg(child, SIGKILL)
        except OSError:
            pass
    os.close(replies)
    request = os.read(requests, 4096)
    if not request:
        os._exit(1)
    os.close(requests)
    return [os.fsdecode(word) for word in request.split(b"\0")[:-1]]


def leave_early(streams: tuple[object, object], code: int) -> None:
    """Exits at once, if tearing down the interpreter would do nothing that can be seen.

    That is most of the cost of a case. Objects from before the fork are frozen, so only the
    script's own are listed.
    """
    threading = sys.modules.get("threading")
    if (
        not hasattr(gc, "freeze")
        or "_thread" in script_names
        or (threading is not None and threading.active_count() > 1)
        or atexit._ncallbacks() > callbacks
        or (sys.stdout, sys.stderr) != streams
    ):
        return
    objects = gc.get_objects()
    if any(hasattr(kind, "__del__") for kind in set(map(type, objects))):
        return
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (OSError, ValueError):
        return
    os._exit(code)


script = sys.argv[1]
path = os.path.join(os.getcwd(), script) if sys.version_info >= (3, 9) else script
with open(script, "rb") as source:
    program = compile(source.read(), path, "exec", dont_inherit=True)
script_names = names_in(program)
script_home = os.path.dirname(os.path.realpath(script))
preload(script_names, script_home)
if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
    sys.path[0] = script_home

main = type(sys)("__main__")
vars(main).update(
    __file__=path,
    __cached__=None,
    __builtins__=builtins,
    __annotations__={},
    __loader__=type(vars(sys.modules["__main__"])["__loader__"])("__main__", path),
)
sys.modules["__main__"] = main
standard_streams = (sys.stdout, sys.stderr)
callbacks = atexit._ncallbacks() if hasattr(atexit, "_ncallbacks") else 0
pipes = os.environ.pop("SLOWTWIN_SERVE").split(":")
if hasattr(gc, "freeze"):
    gc.freeze()

sys.argv[:] = [script, *serve(*pipes)]
try:
    exec(program, vars(main))  # noqa: S102
except SystemExit as leaving:
    # Validators and checkers answer by their code.
    if leaving.code is None or (isinstance(leaving.code, int) and 0 <= leaving.code < 256):
        leave_early(standard_streams, leaving.code or 0)
    raise
except Exception as error:  # noqa: BLE001
    # Without our own frame.
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    sys.exit(1)
else:
    leave_early(standard_streams, 0)
finally:
    # The script's globals must be free to go when the interpreter ends.
    del main
    if hasattr(gc, "unfreeze"):
        gc.unfreeze()
