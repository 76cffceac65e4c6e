"""Compiling one source, as seldom as can be: a knob recompiles only the files that it changes."""

import shutil
from pathlib import Path

from dse.build.cache import cached, digest
from dse.build.includes import closure, words_in
from dse.build.recipe import Recipe
from dse.build.tool import run_tool
from dse.build.toolchain import Toolchain
from dse.space.space import Space


class Objects:
    """Valid for as long as the sources do not change."""

    def __init__(self, space: Space, toolchain: Toolchain) -> None:
        self._space, self._toolchain = space, toolchain
        self._scans: dict[tuple[Path, tuple[Path, ...]], tuple[str, set[str] | None]] = {}

    def get(self, recipe: Recipe, source: Path) -> Path:
        flags = [flag for flag in recipe.flags if not flag.startswith("-Wl,")]
        texts, words = self._scan(recipe, source)
        if words is None or any(flag.startswith(("-I", "-i", "@")) for flag in flags):
            return self._by_preprocessed_text(recipe, flags, source, texts)
        # Even preprocessing is too slow to repeat for every file, so macros that it never mentions are left out.
        # The toolchain's headers are not scanned, and may test NDEBUG or a reserved name.
        words = words | words_in([*flags, *(value for _, value in recipe.defines)]) | {"NDEBUG"}
        defines = [(name, value) for name, value in recipe.defines if name in words or name.startswith("_")]

        def copy_to(path: Path) -> None:
            shutil.copyfile(self._by_preprocessed_text(recipe, flags, source, texts), path)

        return cached(digest(str(self._toolchain), flags, texts, defines), ".o", copy_to)

    def _scan(self, recipe: Recipe, source: Path) -> tuple[str, set[str] | None]:
        """The digest of all that a source reads, and the words in it if they are known."""
        if (key := (source, recipe.include)) not in self._scans:
            found = closure([source], recipe.include)
            words = words_in(text.decode(errors="replace") for text in found.texts.values())
            self._scans[key] = digest(list(found.texts.items())), words if found.complete else None
        return self._scans[key]

    def _by_preprocessed_text(self, recipe: Recipe, flags: list[str], source: Path, texts: str) -> Path:
        folder, timeout = self._space.folder, self._space.build.timeout
        command = [
            *self._toolchain.compiler(),
            *flags,
            *(f"-I{folder}" for folder in recipe.include),
            *(f"-D{name}={value}" for name, value in recipe.defines),
            str(source),
        ]
        text = source.read_bytes() if source.suffix == ".s" else run_tool([*command, "-E", "-P"], folder, timeout)
        # The assembler reads further files that the preprocessor never sees.
        unseen = texts if b".include" in text or b".incbin" in text else None

        def compile_to(path: Path) -> None:
            run_tool([*command, "-c", "-o", str(path)], folder, timeout)

        return cached(digest(str(self._toolchain), flags, source.name, text, unseen), ".o", compile_to)
