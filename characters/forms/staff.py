"""What GMs fill in: decisions, GM-only fields and gifts."""

from django.http import QueryDict

from characters import kit_fields, legality
from characters.models import Character, Status
from characters.models.review import COMMENT_LENGTH
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Text, Values
from pbpsite.rules.problems import Invalid
from pbpsite.web.forms.declared import DeclaredEditForm, DeclaredForm


class DecisionForm(DeclaredForm):
    """A GM's answer to a sheet, an application or a proposal."""

    def __init__(self, data: QueryDict | None) -> None:
        comment = Text(
            "Comment", COMMENT_LENGTH, multiline=True, optional=True, help="Needed if you return it."
        )
        super().__init__({"comment": comment}, data, check=self._explained)
        self.status = Status.APPROVED if data and "approve" in data else Status.RETURNED

    def _explained(self, values: Values) -> None:
        if self.status == Status.RETURNED and not values["comment"]:
            raise Invalid.because("Say what should change, so that it can be put right.", "comment")


def staff_form(character: Character, data: QueryDict | None) -> DeclaredForm:
    declared = fields_of(character.system.Sheet)
    fields = {key: declared[key] for key in legality.staff_keys(character.system)}
    reason = Text("Reason", 200, optional=True, help="Shown in the sheet's history.")
    return DeclaredEditForm(fields | {"reason": reason}, data, character.current.sheet, staff=True)


def gift_form(character: Character, data: QueryDict | None) -> DeclaredForm:
    catalog = character.community.catalog
    menu = kit_fields.menu(character.system, catalog.approved(), catalog.filter(status=Status.WITHDRAWN))
    return DeclaredForm(kit_fields.row_fields(menu), data)
