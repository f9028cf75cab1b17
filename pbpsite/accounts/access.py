"""Who is asking, in calls that refuse anyone else."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from pbpsite.accounts.models import User
from pbpsite.web.errors import SignInRequired


def signed_in(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise SignInRequired
    return request.user


def as_administrator(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_administrator:
        raise PermissionDenied("Only the site's administrator can do that.")
    return user
