"""Compile, link and check one candidate."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from dse.build.cache import Cache, content_of, digest
from dse.build.command import Command
from dse.build.dtcm import dtcm_bytes
from dse.build.environment import variables_read
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image, read_image
from dse.build.inputs import Digests, Disturbed, Inputs
from dse.build.links import Links
from dse.build.lto import LtoLinker
from dse.build.objects import Objects
from dse.build.placing import Fragments, placed_image
from dse.build.processes import ending
from dse.build.recipe import Recipe, fingerprint, recipe_of
from dse.build.records import in_dependency_file
from dse.build.tool import RESUME, MachineFault, UnexplainedFailure, run_tool
from dse.build.toolchain import Toolchain
from dse.build.trail import Trail
from dse.errors import DseError, InputError
from dse.space.candidate import Candidate
from dse.space.space import DTCM_BYTES, Space, matches

_PRUNE_SECONDS = 60
_MAX_DISTURBANCES = 3


class Builder:
    """Builds the candidates of one space. It can be pickled, and many may share the cache."""

    def __init__(self, space: Space, toolchain: Toolchain, cache: Cache | None = None) -> None:
        self.space = space
        self.toolchain = toolchain
        self.cache = cache = cache or Cache()
        self.compilers = 1
        """How many sources it may compile at once."""
        self.inputs = inputs = Inputs(space.folder)
        """All that its builds have read so far."""
        self.fingerprint = fingerprint(space, inputs)
        inputs.look(inputs.names([], variables=variables_read()))
        self._links = Links(cache, inputs, space.device, complete=not space.build.command)
        self._objects = Objects(space, toolchain, cache, inputs)
        self._lto = LtoLinker(toolchain, space.device, cache)
        self._matches: dict[str, list[Path]] = {}
        self._command = (
            Command(space, toolchain, self.fingerprint, cache, inputs, self._links) if space.build.command else None
        )
        self._pruned = time.monotonic()

    def build(self, candidate: Candidate) -> Image:
        """The candidate's checked image. Raises `CandidateFailure`."""
        if time.monotonic() > self._pruned + _PRUNE_SECONDS:
            self._pruned = time.monotonic()
            self.cache.prune()
        return placed_image(self.space, candidate, partial(self._image, candidate))

    def doubt_the_cache(self) -> None:
        """From now on, use no image that an earlier command made with the user's own build."""
        self._links.doubts_each = True

    def _image(self, candidate: Candidate, fragments: Fragments, variables: Mapping[str, str]) -> Image:
        """A failure that the machine may have caused counts only when it happens a second time."""
        has_failed, disturbances = False, 0
        while True:
            try:
                return self._attempt(candidate, fragments, variables)
            except Disturbed as files:
                self._objects.forget()
                if (disturbances := disturbances + 1) > _MAX_DISTURBANCES:
                    raise DseError(f"{files} keeps being written during builds; when that is over, {RESUME}") from None
            except (UnexplainedFailure, MachineFault, FileNotFoundError):
                if has_failed or ending.is_set():
                    raise
                has_failed = True

    def _attempt(self, candidate: Candidate, fragments: Fragments, variables: Mapping[str, str]) -> Image:
        since = self.inputs.start()
        try:
            if self._command:
                elf = self._command.link(candidate, fragments, variables, since)
            else:
                elf = self._link(recipe_of(self.space, candidate, self._matches), fragments, since)
        except CandidateFailure:
            self.inputs.confirm(list(self.inputs.digests), since)  # An edit under way is not the candidate's fault.
            raise
        try:
            return read_image(elf, self.space.device)
        except InputError as error:
            elf.stat()  # Raises if the cache has vanished.
            elf.unlink()
            raise UnexplainedFailure(Status.BUILD_ERROR, str(error)) from None

    def _link(self, recipe: Recipe, fragments: Fragments, since: int) -> Path:
        objects = self._objects.of(recipe, since, self.compilers)
        # The linker works in another folder than the compiler.
        flags = tuple(f"@{self.space.folder / flag[1:]}" if flag.startswith("@") else flag for flag in recipe.flags)
        recipe = replace(recipe, flags=flags)
        command = [
            *self.toolchain.linker(recipe.flags),
            *(f"-L{folder}" for folder in recipe.include),
            *("-T", str(recipe.linker_script)),
        ]

        key = digest(self.toolchain.identity, command, list(map(content_of, objects)))

        def link_in(folder: Path, name: str, arguments: Sequence[object]) -> Path:
            rest = [*map(str, arguments), "-o", name, *self.toolchain.listing_flags("out.d")]
            run_tool([*command, *rest], folder, self.space.build.timeout)
            return folder / name

        def link() -> tuple[bytes, Digests]:
            with self.cache.scratch() as folder:
                # The linker looks for an INCLUDEd script in its working folder first.
                for name, text in fragments.items():
                    (folder / name).write_text(text, encoding="utf-8")
                if any(flag.startswith("-flto") for flag in recipe.flags):
                    # Scripts and libraries are sure to keep their content only within one command.
                    own = digest(key, self._links.command)
                    elf = self._lto.link(partial(link_in, folder), folder, objects, own)
                else:
                    elf = link_in(folder, "out.elf", objects)
                return elf.read_bytes(), self.inputs.confirm(self._linked(recipe, folder), since)

        return self._links.get(digest(key, fragments), link)

    def _linked(self, recipe: Recipe, folder: Path) -> set[str]:
        """What a link read besides its objects."""
        trail = Trail(recipe.include or [self.space.folder])
        trail.add_words([*recipe.flags, recipe.linker_script.as_posix()])
        if (record := folder / "out.d").exists():
            trail.add_listed(name for name in in_dependency_file(record.read_bytes()) if not name.endswith(".o"))
        files = [path for path in trail.follow() if not path.is_relative_to(self.cache.folder)]
        return self.inputs.names(files, [*recipe.include, *trail.searched])


def sizes_of(space: Space, image: Image) -> dict[str, int]:
    """The metrics that the ELF gives without a run."""
    aux = sum(symbol.size for symbol in image.variables if matches(symbol.base_name, space.memory.aux))
    sizes = {"ram": image.ram, "aux": aux, "flash": image.flash_bytes, "itcm_bytes": image.itcm_bytes}
    placed = dtcm_bytes(space, image)
    return sizes | ({DTCM_BYTES: placed} if placed or space.places_data else {})


def buffers_of(space: Space, image: Image) -> dict[str, int]:
    """The size of each variable that can count towards `device_ram`."""
    globs = [*space.memory.library, *(glob for op in space.run.operations.values() for glob in op.symbols)]
    return {symbol.name: symbol.size for symbol in image.variables if matches(symbol.base_name, globs)}
