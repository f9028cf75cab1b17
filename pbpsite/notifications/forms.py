"""Connecting Discord."""

from django import forms

from pbpsite.notifications import discord


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=400,
        widget=forms.PasswordInput({"autocomplete": "off"}),  # which never sends what was typed back
        help_text="In Discord: edit the channel, then Integrations, Webhooks, Copy Webhook URL. "
        "For a forum channel, add ?thread_id= and the thread's number.",
    )

    def clean_url(self) -> str:
        if address := discord.read_address(self.cleaned_data["url"]):
            return address
        raise forms.ValidationError(
            "That is not a Discord webhook. One looks like https://discord.com/api/webhooks/123/abc."
        )
