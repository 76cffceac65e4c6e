"""python -m tools.kernels [NAME...]: regenerate the named assembly files, or all that are out of date."""

import argparse
import re
import sys

from tools.kernels import assembly
from tools.kernels.instruction import SourceError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.kernels", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(assembly.names()))
    names = parser.parse_args().names
    if unknown := sorted(set(names) - set(assembly.names())):
        parser.error(f"no source {unknown[0]}; there are {', '.join(assembly.names())}")

    for name in names or [name for name in assembly.names() if not assembly.is_current(name)]:
        try:
            text = assembly.generate(name)
        except SourceError as error:
            print(f"{name}: {error}", file=sys.stderr)
            return 2
        assembly.OUTPUT.mkdir(exist_ok=True)
        assembly.path(name).write_text(text, encoding="utf-8", newline="\n")
        print(f"{assembly.path(name).name}:", "; ".join(re.findall(r"\d+ instructions in \d+ cycles", text)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
