"""Django's database sessions and password sign-in, with the two queries of every request compiled once."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.web.prepared import Prepared, Slot

SESSION = Prepared(lambda: Session.objects.filter(pk=Slot("key")).values_list("session_data", "expire_date"))
ACTIVE_USER = Prepared(lambda: User.objects.filter(pk=Slot("pk"), is_active=True))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        row = SESSION.first(key=key) if key.isalnum() else None  # a cookie can hold a NUL
        if row and row[1] > timezone.now():
            return self.decode(row[0])
        self._session_key = None
        return {}


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return ACTIVE_USER.first(pk=user_id)
