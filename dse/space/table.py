"""What every table of a space file has in common."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator

from dse.errors import suggest


class Table(BaseModel):
    """A TOML table that refuses unknown keys."""

    model_config = ConfigDict(frozen=True, serialize_by_alias=True, allow_inf_nan=False)
    short_for: ClassVar[str | None] = None
    """The key that a bare value stands for."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return {cls.short_for: raw} if cls.short_for else raw
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in raw:
            if key not in known:
                raise ValueError(f'no key "{key}"; {suggest(key, known)}')
        return raw
