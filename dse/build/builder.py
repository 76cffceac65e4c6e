"""Compile, link and check one candidate."""

import hashlib
from pathlib import Path

from dse.build.cache import cached, digest
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image, read_image
from dse.build.itcm import SCRIPT_NAME, check_placement, itcm_script
from dse.build.recipe import Recipe, fingerprint, recipe_of
from dse.build.tool import run_tool
from dse.build.toolchain import Toolchain
from dse.errors import DseError, InputError
from dse.space.candidate import Candidate
from dse.space.space import Space, matches


class Builder:
    """Builds the candidates of one space. It can be pickled, and many may share the cache."""

    def __init__(self, space: Space, toolchain: Toolchain) -> None:
        self.space = space
        self.toolchain = toolchain
        self.fingerprint = fingerprint(space)
        self._objects: dict[tuple[str, ...], Path] = {}

    def build(self, candidate: Candidate) -> Image:
        """The candidate's checked image. Raises `CandidateFailure`."""
        try:
            elf = self._link(recipe_of(self.space, candidate), itcm_script(self.space, candidate.itcm))
        finally:
            if fingerprint(self.space) != self.fingerprint:
                raise DseError("the sources changed during the run; undo that to resume, or start another --study")
        try:
            image = read_image(elf)
        except InputError as error:
            raise CandidateFailure(Status.BUILD_ERROR, str(error)) from None
        check_placement(self.space, candidate.itcm, image)
        return image

    def _link(self, recipe: Recipe, script: str) -> Path:
        objects = [self._object(recipe, source) for source in recipe.sources]
        command = [
            *self.toolchain.linker(recipe.flags),
            *(f"-L{folder}" for folder in recipe.include),
            *("-T", str(recipe.linker_script)),
            *map(str, objects),
        ]

        def link(elf: Path) -> None:
            # The linker looks for an INCLUDEd script in its working folder first.
            (elf.parent / SCRIPT_NAME).write_text(script, encoding="utf-8")
            run_tool([*command, "-o", elf.name], elf.parent, self.space.build.timeout)

        return cached(digest(str(self.toolchain), self.fingerprint, command, script), ".elf", link)

    def _object(self, recipe: Recipe, source: Path) -> Path:
        flags = [flag for flag in recipe.flags if not flag.startswith("-Wl,")]
        command = (
            *self.toolchain.compiler(),
            *flags,
            *(f"-I{folder}" for folder in recipe.include),
            *(f"-D{name}={value}" for name, value in recipe.defines),
            str(source),
        )
        if command not in self._objects or not self._objects[command].exists():
            self._objects[command] = self._compile(command, flags, source)
        return self._objects[command]

    def _compile(self, command: tuple[str, ...], flags: list[str], source: Path) -> Path:
        folder, timeout = self.space.folder, self.space.build.timeout
        # Keyed on the preprocessed text, so that a knob recompiles only the files that it changes.
        text = source.read_bytes() if source.suffix == ".s" else run_tool([*command, "-E", "-P"], folder, timeout)
        # The assembler reads further files that the preprocessor never sees.
        unseen = self.fingerprint if b".include" in text or b".incbin" in text else None
        key = digest(str(self.toolchain), flags, source.name, hashlib.sha256(text).hexdigest(), unseen)

        def compile_to(path: Path) -> None:
            run_tool([*command, "-c", "-o", str(path)], folder, timeout)

        return cached(key, ".o", compile_to)


def sizes_of(space: Space, image: Image) -> dict[str, int]:
    """The metrics that the ELF gives without a run."""
    aux = sum(symbol.size for symbol in image.variables if matches(symbol.base_name, space.memory.aux))
    return {"ram": image.ram, "aux": aux, "flash": len(image.flash), "itcm_bytes": image.itcm_bytes}


def buffers_of(space: Space, image: Image) -> dict[str, int]:
    """The size of each variable that can count towards `device_ram`."""
    globs = [*space.memory.library, *(glob for op in space.run.operations.values() for glob in op.symbols)]
    return {symbol.name: symbol.size for symbol in image.variables if matches(symbol.base_name, globs)}
