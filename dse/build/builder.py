"""Compile, link and check one candidate."""

import json
import time
import uuid
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from dse.build.cache import PRUNE_SECONDS, Cache, digest
from dse.build.command import Command
from dse.build.cost import Costs
from dse.build.dtcm import dtcm_bytes
from dse.build.exported import ExportedFiles
from dse.build.failure import CandidateFailure, Overflowed, Status
from dse.build.fragments import SCRIPT_NAME, included
from dse.build.image import Image, read_image
from dse.build.inputs import Disturbed, Inputs
from dse.build.placing import Fragments, placed_image
from dse.build.prebuilt import stale_products
from dse.build.processes import ending
from dse.build.recipe import declared_files, fingerprint
from dse.build.sources import Sources
from dse.build.tool import RESUME, MachineFault, UnexplainedFailure
from dse.build.toolchain import Toolchain
from dse.build.unpin import unpinning_environment
from dse.errors import DseError, InputError
from dse.notes import Note
from dse.space.candidate import Candidate
from dse.space.space import DTCM_BYTES, Space, matches

_MAX_DISTURBANCES = 3
_REMEMBERED_SYMBOLS = 200_000
"""Parsed images are kept up to so many symbols in all, which is some 80 MB."""


class Builder:
    """Builds the candidates of one space. It can be pickled, and many may share the cache.

    Within a *session* each image is built once. A session is one command with its workers, and takes from earlier
    ones only what is known to be unaffected by anything that has changed since.
    """

    def __init__(self, space: Space, toolchain: Toolchain, cache: Cache | None = None) -> None:
        self.space = space
        self.toolchain = toolchain
        self.cache = cache or Cache()
        self.compilers = 1
        """How many sources it may compile at once."""
        self.inputs = Inputs(space.folder, declared_files(space))
        self.fingerprint = fingerprint(space, self.inputs.digests)
        self.stand_ins: dict[Candidate, Image] = {}
        """What `build` gives for these, such as the image of an export that is being checked."""
        self._costs = Costs(space)
        self._pruned = time.monotonic()
        self.join(uuid.uuid4().hex[:12])

    def build(self, candidate: Candidate) -> Image:
        """The candidate's checked image. Raises `CandidateFailure`."""
        if time.monotonic() > self._pruned + PRUNE_SECONDS:
            self._pruned = time.monotonic()
            self.cache.prune()
        return self.stand_ins.get(candidate) or placed_image(self.space, candidate, partial(self._image, candidate))

    def build_exported(self, candidate: Candidate, files: ExportedFiles) -> tuple[Image, Mapping[str, bytes]]:
        """With an export's files in place of dse's own, and so unchecked. With the .bin and .hex files, by name."""
        own = self.build(candidate)
        texts = {name: files.text(name) for name in (SCRIPT_NAME, *included(own)) if (files.folder / name).exists()}
        if not isinstance(self._maker, Command):
            return self._image(candidate, {SCRIPT_NAME: "", **dict.fromkeys(own.fragments, ""), **texts}, {}), {}
        variables = unpinning_environment(own.freed) if own.freed else {}
        linked, products = self._maker.link_exported(candidate, texts, files, variables)
        return read_image(linked.elf, self.space.device), products

    def steps(self, candidate: Candidate) -> Mapping[Hashable, float]:
        """The work that building it takes, in units of 0.2 s. A step that another candidate has had costs nothing."""
        return self._costs.steps(candidate)

    @property
    def stale_libraries(self) -> list[Note]:
        """Of the prebuilt ones that were linked in this process."""
        return list(stale_products(self.space.folder, self._maker.libraries))

    def join(self, session: str) -> None:
        self.session = session
        self._images: OrderedDict[str, Image] = OrderedDict()
        space, toolchain, cache = self.space, self.toolchain, self.cache
        self._maker = (
            Command(space, toolchain, cache, session, self.inputs, self.fingerprint)
            if space.build.command
            else Sources(space, toolchain, cache, session)
        )

    def start_afresh(self) -> None:
        """Begin another session, as a later command would."""
        self._end_session()
        self.join(uuid.uuid4().hex[:12])

    def close(self) -> None:
        """Its images stay readable."""
        self._end_session()
        self.cache.prune()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_images", "_maker")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.join(self.session)

    def _end_session(self) -> None:
        if isinstance(self._maker, Command):
            self._maker.close()

    def _image(self, candidate: Candidate, fragments: Fragments, variables: Mapping[str, str]) -> Image:
        knobs = [(name, value) for name, value in candidate.knobs if not self.space.knobs[name].runtime]
        key = digest(self.session, knobs, candidate.files, fragments, variables)
        image = self._images.pop(key, None)
        if not image or not all(path.exists() for path in (image.elf, image.link_map) if path):
            for note in self.cache.find(key, ".failed"):  # Perhaps in another worker.
                status, detail, places = json.loads(note.read_bytes())
                raise Overflowed(detail, places) if places else CandidateFailure(Status(status), detail)
            try:
                image = self._persevere(candidate, fragments, variables)
            except CandidateFailure as failure:
                places = failure.places if isinstance(failure, Overflowed) else []
                self.cache.keep(key, ".failed", json.dumps([failure.status, failure.detail, places]).encode())
                raise
        self._images[key] = image
        while sum(len(each.symbols) + len(each.flash) // 400 for each in self._images.values()) > _REMEMBERED_SYMBOLS:
            self._images.popitem(last=False)
        return image

    def _persevere(self, candidate: Candidate, fragments: Fragments, variables: Mapping[str, str]) -> Image:
        """A failure that the machine may have caused counts only when it happens a second time."""
        has_failed, disturbances = False, 0
        while True:
            try:
                return self._attempt(candidate, fragments, variables)
            except Disturbed as files:
                if (disturbances := disturbances + 1) > _MAX_DISTURBANCES:
                    raise DseError(f"{files} keeps being written during builds; when that is over, {RESUME}") from None
            except (UnexplainedFailure, MachineFault, FileNotFoundError):
                if has_failed or ending.is_set():
                    raise
                has_failed = True

    def _attempt(self, candidate: Candidate, fragments: Fragments, variables: Mapping[str, str]) -> Image:
        if isinstance(self._maker, Command):
            linked = self._maker.link(candidate, fragments, variables)
        else:
            self.inputs.start()
            try:
                linked = self._maker.link(candidate, fragments, self.compilers)
            except CandidateFailure:
                self.inputs.confirm()  # An edit under way is not the candidate's fault.
                raise
            self.inputs.confirm()
        try:
            image = read_image(linked.elf, self.space.device)
            return replace(image, link_map=linked.link_map, compiles=linked.compiles)
        except InputError as error:
            linked.elf.unlink()  # Raises if the cache has vanished.
            raise UnexplainedFailure(Status.BUILD_ERROR, str(error)) from None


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
