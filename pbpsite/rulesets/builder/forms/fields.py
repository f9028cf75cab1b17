"""Which of a part's fields its form shows, and in what words. Any not named here is shown as it is."""

from dataclasses import replace
from typing import Any

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Group, Rows, Several, Text
from pbpsite.rules.rulesets.format.battles import STEP_FIELDS
from pbpsite.rules.rulesets.format.fields import PartKey
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rulesets.builder.draft.sections import INNER
from pbpsite.rulesets.builder.draft.spots import Spot

MORE_OPTIONS = "more_options"
_OF_A_KIND = {
    "number": ("least", "most", "default"),
    "choice": ("options", "default"),
    "list": ("row", "rows", "columns"),
    "stat": ("stats", "default"),
}
_OF_SOME_KIND = {key for keys in _OF_A_KIND.values() for key in keys}


def _say(label: str = "", help: str = "", **more: Any) -> dict[str, Any]:  # noqa: A002
    return ({"label": label} if label else {}) | {"help": help} | more


def _rare(label: str = "", help: str = "", **more: Any) -> dict[str, Any]:  # noqa: A002
    return _say(label, help, advanced=True, **more)


_INPUT = {
    "least": _say(),
    "most": _say(),
    "help": _rare("A hint for players"),
    "default": _rare("Value if a player leaves it blank"),
    "options": _say(),
}
_TERMS = {
    "hint": _say("What it does", "One line for players, such as: Swing at one enemy."),
    "requires": _rare("Allowed only if", "Such as HP < HP.max / 2."),
    "otherwise": _rare("What to tell a player who may not use it"),
}
WORDING: dict[str, dict[str, dict[str, Any]]] = {
    "sheet": _INPUT
    | {
        "section": _rare("Under the heading", "Neighbouring fields with one heading are shown together."),
        "who": _rare(),
        "row": _say("One of them is called", "Such as weapon. A formula can then say weapon.Damage."),
        "rows": _say("Most that a character can have"),
    },
    "columns": _INPUT | {"stats": _say("It can name", "With none ticked, any number on the sheet.")},
    "limits": {"field": _rare("Show the message beside", blank_label="The whole sheet"), "who": _rare()},
    "tables": {
        "cells": _say(
            help="Copy the cells from a spreadsheet and paste them here, or type a row on each line, as in "
            "1-4 | 2. A range is 3, 3-5 or 6+. With two choices, the first row holds the headings."
        ),
        "otherwise": _say("Value for anything else"),
    },
    "derived": {"formula": _say(help="Such as 10 + Agility, or floor(Level / 2).")},
    "pools": {
        "most": _say(help="A number or a formula, such as 10 + 2 * Level. Blank for no maximum."),
        "start": _rare(help="Blank for the maximum, or 0 if there is none."),
        "gain": _rare(help="The first turn too. A minus sign takes away, as in -2."),
        "takes_damage": _say("Damage comes off it", "If several pools take damage, the top one goes first."),
    },
    "levels": {
        "field": _say("The number on the sheet that holds the level"),
        "pool": {"blank_label": "The experience counter"},
    },
    "order": {
        "by": _say(help="Such as Speed, or 1d20 + Speed. A tie goes to whoever joined first."),
        "idle_npcs": _rare(help="For games in which only players roll."),
    },
    "actions": _TERMS
    | {
        "most_targets": _rare(),
        "even_out": _rare(),
        "picks": _say("The player picks one of their", blank_label="Nothing to pick"),
        "uses": _rare(help="Blank for no limit. Counted apart for each weapon or move that can be picked."),
    },
    "answers": _TERMS,
    "conditions": {
        "turns": _say("How many turns"),
        "stacks": _rare(help="Otherwise a new one replaces the old."),
        "edge": _rare("Its steps happen"),
    },
    "checks": {
        "roll": _say(help="Such as 1d20 + Might."),
        "outcomes": _say(help="If you want any, list them from the lowest total up."),
    },
    "steps": {
        "when": _say(help="Blank for always. Or a test, such as Attack >= target.Defence."),
        "each": _rare(help="Neighbouring steps with this tick go through one target, then the next."),
    },
    "roll": {
        "name": _say(help="Later steps use this name, such as Attack."),
        "amount": _say("Dice or formula", "Such as 1d20 + Might."),
        "on": _rare("Who rolls"),
    },
    "damage": {
        "amount": _say("Damage", "Such as 1d8 + Might - target.Armour. It is never below 0."),
        "on": _rare("To whom"),
        "pool": _rare("Straight off one pool", blank_label="No, as usual"),
        "words": _rare("What the post names as its cause"),
    },
    "heal": {
        "on": _rare("Whom"),
        "pool": _rare(blank_label="The usual one"),
        "revives": _say("It also brings back someone who is out"),
    },
    "change": {"amount": _say("Add", "A minus sign takes away, as in -2."), "on": _say("Whose")},
    "add": {"condition": _say(), "on": _say("To whom")},
    "end": {"condition": _say(blank_label="Every harmful one"), "on": _say("On whom")},
    "ask": {"on": _say("Who answers")},
    "stop": {"words": _say("And say", "Such as: {user} misses {target}.")},
}
_ON = {"usual": "As usual: the target, if there is one"}
_ROLLER = {"usual": "As usual: whoever is acting"}


def shown(ruleset: RuleSet, spot: Spot, kind: str) -> dict[str, Field]:
    words = WORDING.get(spot.name, {}) | (WORDING.get(kind, {}) if spot.name == "steps" else {})
    fields: dict[str, Field] = {}
    for key in keys_of(spot, kind):
        if key in INNER or (key == "key" and spot.value):
            continue
        field = replace(_with_menus(ruleset, spot.fields[key]), **words.get(key, {}))
        nothing_to_pick = isinstance(field, Choice) and field.optional and not field.options
        if nothing_to_pick and not getattr(spot.value, key, ""):
            continue
        if key == "key":
            hint = "Made from the name if left blank. Only files and the API use it, and it never changes."
            field = replace(field, help=hint)
        elif key == "on" and isinstance(field, Choice):
            field = replace(field, options={**field.options, **(_ROLLER if kind == "roll" else _ON)})
        elif spot.name == "steps" and key in STEP_FIELDS[kind][0]:
            field = replace(field, optional=False)
        fields |= _options(field, spot) if key == "options" else {key: field}
    return fields


def keys_of(spot: Spot, kind: str) -> list[str]:
    """The fields that mean something for this kind of part, in the order of its form."""
    if spot.name == "steps":
        needed, allowed = STEP_FIELDS[kind]
        return ["when", *needed, *allowed, "each"] if kind == "stop" else [*needed, *allowed, "when", "each"]
    unused = _OF_SOME_KIND - {*_OF_A_KIND.get(kind, ("default",))} if kind else set()
    keys = [key for key in spot.fields if key not in unused and key != spot.kind_key]
    return sorted(keys, key=lambda key: (key == "key", key == "costs"))


def _options(rows: Field, spot: Spot) -> Fields:
    """New options are typed or pasted all at once. Those that exist have a box each, to be renamed."""
    exist = getattr(spot.value, "options", None)
    label = "More options, one on each line" if exist else "Options, one on each line"
    more = Text(label, 5000, multiline=True, optional=True)
    return {"options": rows, MORE_OPTIONS: more} if exist else {MORE_OPTIONS: more}


def _with_menus(ruleset: RuleSet, field: Field) -> Field:
    """Another part is picked from a menu, and never typed."""
    if isinstance(field, PartKey):
        return Choice(field.label, parts_for(ruleset, field), optional=field.optional, help=field.help)
    if isinstance(field, Rows) and isinstance(field.item, PartKey):
        return Several(field.label, parts_for(ruleset, field.item))
    if isinstance(field, Rows) and isinstance(field.item, Group):
        members = {
            key: replace(_with_menus(ruleset, each), advanced=False)
            for key, each in field.item.fields.items()
        }
        return replace(field, item=replace(field.item, fields=members))
    return field


def parts_for(ruleset: RuleSet, field: PartKey) -> dict[str, str]:
    parts = (
        part for name in field.among for part in getattr(ruleset, name) if not getattr(part, "takes", "")
    )
    return {each.key: each.label for each in parts if field.kind in ("", getattr(each, "kind", field.kind))}
