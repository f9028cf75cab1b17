"""What a community may change."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Struct, field

from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Flag, Group, Number, Values, fold
from pbpsite.rules.problems import Invalid

STAGES = (1, 2, 3, 4)


class Band(Struct):
    """The lowest dodge totals for half damage and for none."""

    half: Annotated[int, Number("Half damage from", 1, 99)] = 11
    none: Annotated[int, Number("No damage from", 1, 99)] = 18


@dataclass(frozen=True, eq=False)
class BandField(Group):
    """A file may give a band as a pair, such as [12, 21]."""

    def read(self, raw: Any) -> Values | None:
        if isinstance(raw, list) and len(raw) == len(self.fields):
            raw = dict(zip(self.fields, raw, strict=True))
        band = super().read(raw)
        if band and band["none"] < band["half"]:
            raise Invalid.because(f"This must be at least {band['half']}, the total for half damage.", "none")
        return band


@dataclass(frozen=True, eq=False)
class BandsField(Group):
    """A file may give bands by stage, as a list from Stage 1, or as one pair for every stage."""

    def read(self, raw: Any) -> Values | None:
        if isinstance(raw, list):
            bands = [raw] * len(STAGES) if all(isinstance(total, int) for total in raw) else raw
            raw = dict(enumerate(bands, 1))
        if isinstance(raw, Mapping):
            raw = {fold(stage).removeprefix("stage").strip(): band for stage, band in raw.items()}
        return super().read(raw)


def _bands_in_words(bands: Values) -> str:
    """The first stage in full, and then only those that differ from it."""
    first = bands[str(STAGES[0])]
    others = (
        f"Stage {key}: {each['half']} and {each['none']}" for key, each in bands.items() if each != first
    )
    return "; ".join([f"{first['half']} for half damage and {first['none']} for none", *others])


DODGE_BANDS = BandsField(
    "Dodge bands",
    {str(stage): BandField(f"Stage {stage}", fields_of(Band)) for stage in STAGES},
    help="The lowest dodge totals that halve a hit and that avoid it.",
    wording=_bands_in_words,
)


class Settings(Struct):
    dodge_bands: Annotated[dict[str, Band], DODGE_BANDS] = field(
        default_factory=lambda: {str(stage): Band() for stage in STAGES}
    )
    retreat_rolls: Annotated[
        bool, Flag("Retreat needs a roll", help="11 or more on a d20. Otherwise it always works.")
    ] = True

    def band(self, stage: int) -> Band:
        return self.dodge_bands[str(stage)]
