from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.utils import timezone

from campaign.services import accounts

PASSWORD = "jump six"


@pytest.fixture(autouse=True)
def has_a_password(referee):
    referee.set_password(PASSWORD)
    referee.save()


def on_the_page(password, name="referee", **where):
    return Client().post("/sign-in/", {"username": name, "password": password}, **where)


def in_the_admin(password, **where):
    client = Client()
    door, _ = client.get("/admin/", follow=True).redirect_chain[-1]
    return client.post(door, {"username": "referee", "password": password}, **where)


def for_a_token(password, **where):
    body = {"username": "referee", "password": password}
    return Client().post("/api/v1/token/", body, "application/json", **where)


def lock(door=on_the_page):
    for _ in range(10):
        door("a guess")


@pytest.mark.parametrize(
    ("door", "welcome"), [(on_the_page, 302), (in_the_admin, 302), (for_a_token, 200)]
)
def test_ten_wrong_passwords_shut_every_door_for_ten_minutes(door, welcome):
    lock(door)
    for any_door in (on_the_page, in_the_admin, for_a_token):
        reply = any_door(PASSWORD)
        assert (reply.status_code, reply["Retry-After"]) == (429, "600")
        assert b"Too many wrong passwords" in reply.content
    assert "detail" in reply.json()
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert door(PASSWORD).status_code == welcome


def test_the_admin_checks_no_password_of_its_own(client):
    client.post("/admin/login/", {"username": "referee", "password": PASSWORD})
    assert "_auth_user_id" not in client.session


def test_capitals_and_a_forwarded_header_buy_no_more_guesses():
    lock()
    forwarded = {"X-Forwarded-For": "127.0.0.9"}
    assert on_the_page(PASSWORD, "Referee", headers=forwarded).status_code == 429


def test_a_guesser_locks_out_neither_another_address_nor_a_link(client, referee):
    lock()
    assert on_the_page(PASSWORD, REMOTE_ADDR="127.0.0.2").status_code == 302
    client.post(accounts.sign_in_path(referee))
    assert client.session["_auth_user_id"] == str(referee.pk)


def test_a_wrong_password_is_not_kept():
    on_the_page("jump sixx")
    for_a_token("jump sixx")
    assert "sixx" not in str(AccessAttempt.objects.values().get())


@pytest.mark.parametrize("path", ["/", "/admin/", "/lab/", "/api/v1/docs/", "/nowhere/"])
def test_no_page_may_run_an_inline_or_outside_script(pages, referee, path):
    policy = pages(referee).get(path)["Content-Security-Policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    assert not [rule for rule in policy if rule.startswith("script-src")]


def test_a_huge_body_is_refused_unread(client):
    body = {"rules": {"system": "rotation"}, "target": "777777" + " " * 3_000_000, "damage": "1D"}
    reply = client.post("/api/v1/resolve/", body, "application/json")
    assert reply.status_code == 400
    assert b"target" not in reply.content
