"""Whether a stream is a terminal that acts on escape codes."""

import sys
from typing import TextIO

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def takes_escapes(stream: TextIO) -> bool:
    """Windows' old console prints them as text until it is asked not to, so this asks."""
    if not stream.isatty():
        return False
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
    console = ctypes.windll.kernel32
    return bool(
        console.GetConsoleMode(handle, ctypes.byref(mode))
        and console.SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
    )
