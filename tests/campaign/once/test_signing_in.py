"""Signing in renews a browser's cookies, and a second tap may have the old ones or the new."""

import re
from copy import deepcopy

import pytest
from django.contrib.auth import get_user, hashers
from django.contrib.auth.models import User
from django.test import Client

from campaign.models import Receipt
from campaign.services.people import accounts
from tests.campaign.pages.conftest import Reader

PASSWORD = "jump-drive-7"
FORMS = ["join", "link", "password", "new password"]


@pytest.fixture
def phone():
    return Reader(Client(enforce_csrf_checks=True))


@pytest.fixture
def form(request, phone, campaign, referee, player):
    """A page, and what to type on it to end signed in as "ann"."""
    if request.param == "join":
        page = phone.open(accounts.invite(campaign, referee))
        return page, {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    ann = User.objects.create_user("ann", password=PASSWORD)
    if request.param == "password":
        return phone.open("/sign-in/"), {"username": "ann", "password": PASSWORD}
    page = phone.open(accounts.sign_in_path(ann))
    if request.param == "link":
        return page, {"reset": ""}
    new = dict.fromkeys(["new_password1", "new_password2"], "second-moon-3")
    return phone.send(page, reset=""), new


def tap(client, form):
    page, typed = form
    return client.post(page.path, page.forms[page.path] | typed)


@pytest.mark.parametrize("first_reply", ["lost", "arrived"])
@pytest.mark.parametrize("form", FORMS, indirect=True)
def test_a_phone_that_taps_twice_ends_signed_in(phone, form, first_reply):
    cookies = deepcopy(phone.client.cookies)
    first = tap(phone.client, form)
    if first_reply == "lost":
        phone.client.cookies = cookies
    assert tap(phone.client, form).url == first.url
    assert get_user(phone.client).username == "ann"
    assert "Revoke" in phone.send(phone.open("/account/"), "token/").text


@pytest.mark.parametrize("form", ["join", "link"], indirect=True)
def test_another_browser_gets_no_session_from_a_spent_form(phone, form):
    other = Client()
    other.get("/sign-in/")
    tap(phone.client, form)
    assert tap(other, form).status_code == 410
    assert not get_user(other).is_authenticated


@pytest.mark.parametrize("form", ["link"], indirect=True)
def test_a_repeat_does_not_undo_signing_out(phone, form):
    cookies = deepcopy(phone.client.cookies)
    tap(phone.client, form)
    phone.send(phone.open("/account/"), "sign-out/")
    phone.client.cookies = cookies
    tap(phone.client, form)
    assert not get_user(phone.client).is_authenticated


@pytest.mark.parametrize("form", ["join", "password", "new password"], indirect=True)
def test_no_password_is_hashed_under_the_write_lock(phone, form, claims, monkeypatch):
    held, encode = [], hashers.MD5PasswordHasher.encode
    claims.clear()

    def watched(*args):
        held.append(bool(claims))
        return encode(*args)

    monkeypatch.setattr(hashers.MD5PasswordHasher, "encode", watched)
    tap(phone.client, form)
    assert claims and held and not any(held)


def test_a_visitors_post_takes_no_lock(campaign, claims):
    client = Client()
    client.get("/sign-in/")
    for path in ("/lab/", "/sign-in/", "/join/none/", f"/campaigns/{campaign.pk}/clock/"):
        client.post(path, {"copy": "a", "username": "ann", "password": "wrong"})
    assert claims == []


def test_a_receipt_holds_no_secret_in_the_clear(pages, referee, campaign, phone):
    accounts.accept(accounts.invite(campaign, referee), ann := User(username="ann"))
    path = f"/campaigns/{campaign.pk}/players/{ann.memberships.get().pk}/link/"
    link = re.search(r"/enter/(\S+?)/", pages(referee).post(path, {"copy": "a"}).text)
    phone.send(phone.open(link[0]))
    stored = b" ".join(bytes(each.reply) + each.name.encode() for each in Receipt.objects.all())
    assert stored.count(b"gAAAA") == Receipt.objects.count() == 3, "Each is a Fernet token"
    assert link[1].encode() not in stored
    assert phone.client.session.session_key.encode() not in stored
