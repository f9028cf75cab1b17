"""Choosing the two samples who fight on the test bench."""

from django import forms

from pbpsite.rulesets.builder.bench import Bench


class FightersForm(forms.Form):
    def __init__(self, bench: Bench) -> None:
        super().__init__(initial=dict(zip(("one", "other"), bench.places, strict=True)))
        choices = [(place, sample.name) for place, sample in enumerate(bench.samples)]
        self.fields["one"] = forms.ChoiceField(label="Fighter", choices=choices)
        self.fields["other"] = forms.ChoiceField(label="Against", choices=choices)
