"""Pages are used as a browser uses them: a form is read from the page, filled in and sent."""

from html.parser import HTMLParser

import pytest

from campaign.services.fight import attacks


class Page(HTMLParser):
    """A reply's words, and the hidden fields of each of its forms."""

    def __init__(self, reply):
        super().__init__()
        self.path, self.status = reply.request["PATH_INFO"], reply.status_code
        self.html, self.forms, self._words = reply.text, {}, []
        self.feed(reply.text)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            sends = attrs.get("method") == "post" or "hx-post" in attrs
            action = attrs.get("action") or attrs.get("hx-post") or self.path
            self._form = self.forms.setdefault(action, {}) if sends else {}
        elif tag == "input" and attrs.get("type") == "hidden" and "value" in attrs:
            self._form[attrs["name"]] = attrs["value"]

    def handle_data(self, data):
        self._words.append(data)


class Reader:
    def __init__(self, client):
        self.client = client

    def open(self, where, **query):
        path = where if isinstance(where, str) else where.get_absolute_url()
        return Page(self.client.get(path, query, follow=True))

    def send(self, page, action_ending="", **typed):
        (action,) = [each for each in page.forms if each.endswith(action_ending or page.path)]
        return Page(self.client.post(action, page.forms[action] | typed, follow=True))


@pytest.fixture
def desk(pages, referee):
    return Reader(pages(referee))


@pytest.fixture
def phone(pages, player):
    return Reader(pages(player))


@pytest.fixture
def shoot():
    def record(target, dice, **more):
        shot = attacks.Shot(target=target, damage=f"{len(dice.split())}D", dice=dice, **more)
        return attacks.attack([shot])[0]

    return record


def values(character):
    character.refresh_from_db()
    return str(character.health.current)
