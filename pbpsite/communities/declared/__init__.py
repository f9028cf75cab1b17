"""The bridge from the rules' declared fields to Django forms."""

from pbpsite.communities.declared.form import DeclaredForm

__all__ = ["DeclaredForm"]
