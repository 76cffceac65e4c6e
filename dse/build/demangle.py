"""C++ symbols as their source spells them."""

import shutil
import subprocess
from collections.abc import Collection


def demangled(symbols: Collection[str]) -> dict[str, str]:
    """Each symbol's readable name. Without binutils on PATH, that is the symbol itself."""
    names = {symbol: symbol for symbol in symbols}
    mangled = [symbol for symbol in symbols if symbol.startswith("_Z")]
    if mangled and (program := shutil.which("arm-none-eabi-c++filt")):
        done = subprocess.run([program], input="\n".join(mangled), capture_output=True, encoding="utf-8")
        names.update(zip(mangled, done.stdout.splitlines(), strict=False))
    return names
