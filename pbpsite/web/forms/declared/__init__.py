"""The bridge from the rules' declared fields to Django forms."""

from pbpsite.web.forms.declared.edits import DeclaredEditForm
from pbpsite.web.forms.declared.form import DeclaredForm

__all__ = ["DeclaredEditForm", "DeclaredForm"]
