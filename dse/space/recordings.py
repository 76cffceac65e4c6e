"""The files of `[sim] inputs`, as the bytes that a variable gets."""

from functools import lru_cache
from pathlib import Path

from dse.errors import InputError

MAX_BYTES = 64 << 20
_SAMPLE_TYPES = {"PCM_24": "int32", "PCM_32": "int32", "FLOAT": "float32", "DOUBLE": "float32"}


def read_recording(path: Path, samples: str | None) -> bytes:
    """A raw file's own bytes, or a WAV file's samples with the channels interleaved."""
    if not path.is_file():
        raise InputError(f'sim.inputs: no file "{path}"')
    if (status := path.stat()).st_size > MAX_BYTES:
        raise InputError(f"sim.inputs: {path.name} has over {MAX_BYTES >> 20} MiB; a few seconds are enough")
    if not (data := _read(path, samples, status.st_mtime_ns, status.st_size)):
        raise InputError(f"sim.inputs: {path.name} holds no data")
    return data


@lru_cache(maxsize=8)
def _read(path: Path, samples: str | None, *_stamp: int) -> bytes:
    if path.suffix.lower() != ".wav":
        if samples:
            raise InputError(f'sim.inputs: "samples" is for a .wav file; the bytes of {path.name} are used as they are')
        return path.read_bytes()
    import soundfile  # It needs numpy, which is slow to import.

    try:
        with soundfile.SoundFile(path) as sound:
            fractions = sound.read(dtype="float64")
            kind = samples or _SAMPLE_TYPES.get(sound.subtype, "int16")
    except soundfile.SoundFileError as error:
        raise InputError(f"sim.inputs: cannot read {path.name} as a WAV file: {error}") from None
    if kind == "float32":
        return bytes(fractions.astype("<f4").tobytes())
    fractions[fractions != fractions] = 0  # A NaN is no integer.
    size = 2 if kind == "int16" else 4
    full = 2 ** (8 * size - 1)
    return bytes((fractions * full).round().clip(-full, full - 1).astype(f"<i{size}").tobytes())
