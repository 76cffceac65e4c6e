"""Asking the compiler what a folder's sources define and need, since macros hide their true names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from dse.build.failure import CandidateFailure
from dse.build.tool import run_tool
from dse.paths import shipped_dir
from dse.pqc.nist.folder import Folder, text_of

_TIMEOUT = 300
_IN_HARNESS = re.compile(r"mem(cpy|set|move|cmp)|strlen|[mc]alloc|free|exit|abort|__aeabi_mem\w+|\w*randombytes")
_IN_LIBGCC = re.compile(r"__aeabi_\w+|__[a-z]+[sdt][if][23]")


@dataclass(frozen=True)
class Symbols:
    sizes: Mapping[str, int]
    """Of each global name that a source defines."""
    needs: frozenset[str]


@dataclass(frozen=True)
class Needed:
    sources: Sequence[Path]
    outside: frozenset[str]
    """What none of them defines."""

    @property
    def unresolved(self) -> list[str]:
        """What the harness and libgcc lack too. The linker may yet drop the code that needs it."""
        return sorted(
            name for name in self.outside if not _IN_HARNESS.fullmatch(name) and not _IN_LIBGCC.fullmatch(name)
        )

    @property
    def uses_libgcc(self) -> bool:
        return any(_IN_LIBGCC.fullmatch(name) and not _IN_HARNESS.fullmatch(name) for name in self.outside)


class Probe:
    def __init__(self, folder: Folder, compiler: Sequence[str], defines: Mapping[str, str], scratch: Path) -> None:
        self.folder, self._scratch = folder, scratch
        self.errors: dict[Path, str] = {}
        """Of the sources that did not compile. One that nothing needs, such as a host's test, does no harm."""
        include = [shipped_dir() / "firmware" / "bench" / "nist" / "include", *folder.include]
        self._command = [*compiler, "-std=gnu11", "-O1", *(f"-I{path}" for path in include)]
        self._command += [f"-D{name}={value}" for name, value in defines.items()]
        self._symbols: dict[Path, Symbols] = {}

    def symbols(self, source: Path) -> Symbols:
        if source not in self._symbols:
            try:
                self._symbols[source] = self._compiled(source)
            except CandidateFailure as failure:
                self._symbols[source], self.errors[source] = Symbols({}, frozenset()), failure.detail
        return self._symbols[source]

    def preprocessed(self, source: Path, *flags: str) -> str:
        """Raises `CandidateFailure`."""
        command = [*self._command, "-E", *flags, "-x", "c", str(source)]
        return run_tool(command, self._scratch, _TIMEOUT).decode(errors="replace")

    def values(self, header: Path, macros: Sequence[str]) -> list[int]:
        """Raises `CandidateFailure`."""
        source = self._scratch / "values.c"
        arrays = (f"char dse_value_{index}[{macro}] = {{0}};\n" for index, macro in enumerate(macros))
        source.write_text("".join(arrays), encoding="utf-8")
        sizes = self._compiled(source, "-include", str(header)).sizes
        return [sizes[f"dse_value_{index}"] for index in range(len(macros))]

    def needed_for(self, names: Iterable[str]) -> Needed:
        """The sources that define these, and in turn all that those need."""
        taken = list(self.folder.own) if self.folder.is_whole else []
        waiting, outside = sorted(names), set()
        while waiting:
            name = waiting.pop()
            if name in outside or any(name in self.symbols(source).sizes for source in taken):
                continue
            if source := self._definer(name):
                taken.append(source)
                waiting += sorted(self.symbols(source).needs)
            else:
                outside.add(name)
        return Needed([each for each in (*self.folder.own, *self.folder.spare) if each in taken], frozenset(outside))

    def _definer(self, name: str) -> Path | None:
        if _IN_HARNESS.fullmatch(name) or _IN_LIBGCC.fullmatch(name):
            return None

        def first_of(sources: Iterable[Path]) -> Path | None:
            return next((source for source in sources if name in self.symbols(source).sizes), None)

        # Those that spell the name come first, which spares compiling the rest.
        spelling = (source for source in self.folder.spare if name in text_of(source))
        return first_of(self.folder.own) or first_of(spelling) or first_of(self.folder.spare)

    def _compiled(self, source: Path, *flags: str) -> Symbols:
        output = self._scratch / "probe.o"
        run_tool([*self._command, *flags, "-c", str(source), "-o", str(output)], self._scratch, _TIMEOUT)
        with output.open("rb") as stream:
            table = ELFFile(stream).get_section_by_name(".symtab")
            shared = [
                each for each in (table.iter_symbols() if table else ()) if each["st_info"]["bind"] != "STB_LOCAL"
            ]
        sizes = {each.name: each["st_size"] for each in shared if each["st_shndx"] != "SHN_UNDEF"}
        return Symbols(sizes, frozenset(each.name for each in shared) - sizes.keys())
