"""Reading what a page or an e-mail says."""

import re

from django.contrib.auth import get_user


def errors(response, form="form"):
    return {field: " ".join(messages) for field, messages in response.context[form].errors.items()}


def who(client):
    return get_user(client).get_username()


def link_in(message):
    return re.search(r"http://testserver(\S+)", message.body)[1]
