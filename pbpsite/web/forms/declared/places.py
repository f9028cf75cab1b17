"""A problem in words that make sense away from its field, as in a summary."""

from pbpsite.rules.inputs.fields import Field, Fields, Group, Rows
from pbpsite.rules.problems import Problem


def with_its_row(fields: Fields, problem: Problem) -> str:
    """As in “Damage 2: Amount is needed.”"""
    places = list[str]()
    field: Field | None = Group("", fields)
    for step in problem.path:
        if isinstance(field, Rows) and isinstance(step, int):
            field = field.item
            places.append(f"{field.label} {step + 1}")
        elif isinstance(field, Group):
            field = field.fields.get(str(step))
            places += [field.label] if isinstance(field, Group) else []
    return f"{', '.join(places)}: {problem.message}" if places else problem.message
