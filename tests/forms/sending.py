"""A page's form, sent as a browser would send it."""

from tests.look.page import Page


def opened(client, address, holding="csrfmiddlewaretoken"):
    """The page's last form that mentions `holding`."""
    forms = [part.partition("</form>")[0] for part in client.get(address).text.split("<form")[1:]]
    return Page("<form" + [form for form in forms if holding in form][-1])


def send(client, address, form, changes=()):
    return client.post(address, form.send(changes).urlencode(), "application/x-www-form-urlencoded")
