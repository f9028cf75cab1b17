"""What a sheet says that the rules do not use: the fields that an owner defines, and other details."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import Text

MOST_FIELDS, LABEL_LENGTH = 40, 40
SHORT, LONG = 300, 20_000  # characters


@dataclass(frozen=True)
class ProfileField:
    key: str  # stays when the label changes
    label: str
    long: bool = False

    @property
    def name(self) -> str:
        """Among a sheet's other fields."""
        return f"profile:{self.key}"

    @property
    def declared(self) -> Text:
        return Text(
            self.label,
            LONG if self.long else SHORT,
            multiline=self.long,
            optional=True,
            section="Profile",
            help="Anything that has no field of its own." if self == OTHER else "",
        )


OTHER = ProfileField("other_details", "Other details", long=True)


def defined(community: Community) -> list[ProfileField]:
    return [ProfileField(**each) for each in community.profile_fields]


def filled_in(community: Community, profile: dict[str, str]) -> list[tuple[ProfileField, str]]:
    """The text of a field that was removed stays stored, and is back if the field is."""
    return [(field, profile[field.key]) for field in [*defined(community), OTHER] if field.key in profile]


def by_label(community: Community, profile: dict[str, str]) -> dict[str, str]:
    return {field.label: text for field, text in filled_in(community, profile)}


def labelled(label: str, text: str) -> str:
    """As a line of the other details."""
    gap = "\n" if "\n" in text else " "
    return f"{label}:{gap}{text}".strip() if label else text


def joined(texts: Iterable[str]) -> str:
    return "\n".join(filter(None, texts))


def extended(fields: Sequence[ProfileField], new: Iterable[tuple[str, bool]]) -> list[ProfileField]:
    """With a field for each label, and whether it is long."""
    found = list(fields)
    for label, long in new:
        key = "".join(filter(str.isalnum, label.casefold()))
        while any(key == field.key for field in found):
            key += "_"
        found.append(ProfileField(key, label, long))
    return found
