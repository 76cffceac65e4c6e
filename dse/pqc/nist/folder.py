"""What the layout around an implementation says of its build, by the conventions of PQClean, pqm4 and their kin."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from dse.errors import InputError
from dse.paths import shipped_dir

OURS = "dse"
"""Stands for the shipped ML-KEM library. A folder of that name is given by its whole path."""
MAX_FILES = 5000

_SOURCES = (".c", ".S", ".s")
_SHARED = "common"
_LEVELS_TO_ROOT = 3  # crypto_kem/SCHEME/IMPLEMENTATION
_DEFINE = re.compile(r"(?<!\S)-D(\w+)(?:=([\w.-]*))?(?!\S)")
_GUARD = re.compile(r"^ifndef\s+(\w+)\s+(?=\1\s*:?=)", re.MULTILINE)  # against being included twice
_CHOSEN_SET = re.compile(r"#\s*(?:ifndef\s+|if\s+!\s*defined\s*\(\s*)(\w*PARAMETER_SET)\b")


@dataclass(frozen=True)
class Folder:
    given: Path
    own: Sequence[Path]
    """The sources that may define the interface."""
    spare: Sequence[Path]
    """Those of its subfolders and of the shared code, the preferred first. Only what is needed is built."""
    headers: Sequence[Path]
    include: Sequence[Path]
    defines: Mapping[str, str]
    is_whole: bool = False
    """All of `own` is built, as other options than the probe's may need it."""

    @property
    def broken_links(self) -> list[Path]:
        """Some projects have a stale one that nothing reads."""
        files = sorted(self.include[0].iterdir())
        return [each for each in files if each.suffix in (*_SOURCES, ".h") and not each.exists()]

    @property
    def set_macro(self) -> str | None:
        """The macro that chooses its parameter set, if it has several."""
        found = (match[1] for header in self.headers for match in _CHOSEN_SET.finditer(text_of(header)))
        return next(found, None)


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def read_folder(given: Path, shared: Sequence[Path], defines: Mapping[str, str]) -> Folder:
    """`shared` replaces the folders of shared code that would be found."""
    if str(given) == OURS:
        return _library(given, shipped_dir() / "firmware" / "mlkem", defines)
    for folder in (given, *shared):
        if not folder.is_dir():
            raise InputError(f'no folder "{folder}"')
    path = _with_the_code(given.resolve())
    if (path / "mlkem.h").is_file() and "mlkem_keygen" in text_of(path / "mlkem.h"):
        return _library(given, path, defines)
    common = [folder.resolve() for folder in shared] or _shared_near(path)
    inner = _files_in(_subfolders(path), _SOURCES)
    with_headers = [each for each in sorted(path.iterdir()) if each.is_dir() and any(each.glob("*.h"))]
    configs = [*(folder.parent / "mk" / "config.mk" for folder in reversed(common)), path / "config.mk"]
    return Folder(
        given,
        own=_files_in([path], _SOURCES),
        spare=[*inner, *_files_in(common, _SOURCES)],
        headers=sorted(_files_in([path], (".h",)), key=lambda header: header.name != "api.h"),
        include=[path, *with_headers, *common],
        defines={**_defines_in(configs), **defines},
    )


def _library(given: Path, path: Path, defines: Mapping[str, str]) -> Folder:
    """The shipped library or a copy of it, whose own interface needs a wrapper."""
    wrapper = shipped_dir() / "firmware" / "mlkem_nist"
    return Folder(
        given,
        own=[wrapper / "api.c", *_files_in([path, *_subfolders(path)], _SOURCES)],
        spare=[],
        headers=[wrapper / "api.h", *_files_in([path], (".h",))],
        include=[wrapper, path],
        defines={"MLKEM_ASM": "1", **defines},
        is_whole=True,
    )


def _with_the_code(path: Path) -> Path:
    """The folder itself; or for a repository's root, its one subfolder that declares the sizes of keys."""
    if _files_in([path], _SOURCES):
        return path
    inner = [
        folder
        for folder in sorted(path.iterdir())
        if folder.is_dir() and any("PUBLICKEYBYTES" in text_of(header) for header in _files_in([folder], (".h",)))
    ]
    if len(inner) != 1:
        advice = (
            f"give one of its folders {', '.join(each.name for each in inner)}"
            if inner
            else "give the folder with api.h"
        )
        raise InputError(f"{path} has no C or assembly source; {advice}")
    return inner[0]


def _shared_near(path: Path) -> list[Path]:
    """`common` at the project's root, and then that of a framework which the project holds, as pqm4 holds mupq."""
    for root in path.parents[:_LEVELS_TO_ROOT]:
        if (root / _SHARED).is_dir():
            return [root / _SHARED, *sorted(filter(Path.is_dir, root.glob(f"*/{_SHARED}")))]
    return []


def _subfolders(path: Path) -> list[Path]:
    found: list[Path] = []
    for count, each in enumerate(path.rglob("*")):
        if count > MAX_FILES:
            raise InputError(f"{path} holds over {MAX_FILES:,} files; give the folder of one implementation")
        found += [each] if each.is_dir() else []
    return sorted(found, key=lambda folder: (len(folder.parts), folder))


def _files_in(folders: Iterable[Path], suffixes: tuple[str, ...]) -> list[Path]:
    return [
        each for folder in folders for each in sorted(folder.iterdir()) if each.suffix in suffixes and each.is_file()
    ]


def _defines_in(makefiles: Iterable[Path]) -> dict[str, str]:
    """The plain -D flags that these add to CPPFLAGS or CFLAGS outside any condition."""
    defines: dict[str, str] = {}
    for path in filter(Path.is_file, makefiles):
        depth = 0
        for line in _GUARD.sub("", re.sub(r"\\\r?\n", " ", text_of(path)), count=1).splitlines():
            line = line.partition("#")[0]
            depth += bool(re.match(r"\s*ifn?(eq|def)\b", line)) - bool(re.match(r"\s*endif\b", line))
            if depth <= 0 and re.search(r"\bC(PP)?FLAGS\s*\+=", line):
                defines |= {found[1]: "1" if found[2] is None else found[2] for found in _DEFINE.finditer(line)}
    return defines
