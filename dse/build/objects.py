"""Compiling one source, as seldom as can be: a knob recompiles only the files that it changes."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from dse.build.cache import Cache, digest
from dse.build.inputs import Digests, Inputs
from dse.build.recipe import Recipe
from dse.build.records import in_dependency_file
from dse.build.tool import run_tool
from dse.build.toolchain import Toolchain
from dse.build.trail import Trail
from dse.space.space import Space

Defines = tuple[tuple[str, str], ...]
_SCRIPT = ".ld"


@dataclass(frozen=True)
class _Reading:
    """What the compiler read for one source. With the same values of the macros in it, it would read the same."""

    digests: Digests
    words: frozenset[str]
    pastes: bool
    has_scripts: bool
    """Whether it read a linker script, as few sources do."""

    def used(self, defines: Defines) -> Defines:
        more = frozenset(word for _, value in defines for word in re.findall(r"\w+", value))
        return tuple((name, value) for name, value in defines if _is_named(name, self.words, more, self.pastes))


class Objects:
    """Every process asks the preprocessor at least once what a source reads, so no guess outlives a command."""

    def __init__(self, space: Space, toolchain: Toolchain, cache: Cache, inputs: Inputs) -> None:
        self._space, self._toolchain, self._cache, self._inputs = space, toolchain, cache, inputs
        self._readings: dict[object, list[_Reading]] = {}
        self._words: dict[Path, tuple[frozenset[str], bool]] = {}
        self._for_linker: dict[Path, bool] = {}

    def of(self, recipe: Recipe, since: int, compilers: int) -> list[Path]:
        """An object for each source, with so many compiled at once."""
        get = partial(self._get, recipe, since)
        if compilers == 1:
            return list(map(get, recipe.sources))
        with ThreadPoolExecutor(compilers) as pool:
            return list(pool.map(get, recipe.sources))

    def _get(self, recipe: Recipe, since: int, source: Path) -> Path:
        flags = tuple(flag for flag in recipe.flags if not flag.startswith("-Wl,"))
        base = (self._toolchain.identity, flags, source)

        def key(reading: _Reading) -> str:
            folders = [folder for folder in recipe.include if reading.has_scripts or not self._is_for_linker(folder)]
            return digest(base, folders, reading.digests, reading.used(recipe.defines))

        # Even preprocessing is too slow to repeat for every file, so macros that it never mentions are left out.
        for reading in (readings := self._readings.setdefault(base, [])):
            if found := next(self._cache.find(key(reading), ".o"), None):
                return found
        command = [
            *self._toolchain.compiler(),
            *flags,
            *(f"-I{folder}" for folder in recipe.include),
            *(f"-D{name}={value}" for name, value in recipe.defines),
            str(source),
        ]
        text, reading, unseen = self._preprocess(command, recipe, source, since)
        if reading not in readings:
            readings.append(reading)

        def compile_it() -> bytes:
            with self._cache.scratch() as folder:
                self._run([*command, "-c", "-o", str(folder / "out.o")], folder)
                self._inputs.confirm(reading.digests, since)
                return (folder / "out.o").read_bytes()

        by_text = digest(self._toolchain.identity, flags, source.name, text, unseen)
        return self._cache.get(key(reading), ".o", lambda: self._cache.get(by_text, ".o", compile_it).read_bytes())

    def _preprocess(
        self, command: list[str], recipe: Recipe, source: Path, since: int
    ) -> tuple[bytes, _Reading, Digests]:
        """The text to compile, all that is read, and the part of that which is not in the text."""
        root, inputs = self._space.folder, self._inputs
        listed = {source}
        if source.suffix == ".s":
            text = source.read_bytes()
        else:
            with self._cache.scratch() as folder:
                text = self._run([*command, "-E", "-P", "-MD", "-MT", "-", "-MF", str(folder / "out.d")], folder)
                names = in_dependency_file((folder / "out.d").read_bytes())
                listed.update(path for name in names if (path := root / name).is_file())
        trail = Trail([root, *recipe.include])
        trail.add_assembly(text)
        trail.add_words(flag for flag in recipe.flags if not flag.startswith("-Wl,"))
        unseen = trail.follow()
        own = [path for path in listed | unseen if not self._toolchain.owns(path)]
        digests = inputs.look(inputs.names(own, [*recipe.include, *trail.searched]))
        scans = [self._words_in(path) for path in listed]
        inputs.confirm(digests, since)
        words = frozenset(trail.words).union(*(words for words, _ in scans))
        pastes, has_scripts = any(pastes for _, pastes in scans), any(path.suffix == _SCRIPT for path in own)
        return text, _Reading(digests, words, pastes, has_scripts), inputs.look(inputs.names(unseen))

    def _is_for_linker(self, folder: Path) -> bool:
        """A knob that chooses among folders of linker scripts changes no object."""
        if folder not in self._for_linker:
            self._for_linker[folder] = {path.suffix for path in folder.glob("*")} == {_SCRIPT}
        return self._for_linker[folder]

    def _words_in(self, path: Path) -> tuple[frozenset[str], bool]:
        """And whether it pastes words together."""
        if path not in self._words:
            text = path.read_text(encoding="utf-8", errors="replace")
            self._words[path] = frozenset(re.findall(r"\w+", re.sub(r"\\\n", "", text))), "##" in text
        return self._words[path]

    def forget(self) -> None:
        """After a file was written while it was being read."""
        self._words.clear()

    def _run(self, command: list[str], output: Path) -> bytes:
        return run_tool(command, self._space.folder, self._space.build.timeout, output, self._toolchain.environment)


@lru_cache(1 << 14)
def _is_named(name: str, words: frozenset[str], more: frozenset[str], pastes: bool) -> bool:
    """Whether it is one of the words; or, if they may be pasted, whether some of them put end to end give it."""
    ends = {0}
    for end in range(1, len(name) + 1) if pastes else [len(name)]:
        if any(name[start:end] in words or name[start:end] in more for start in ends):
            ends.add(end)
    return len(name) in ends
