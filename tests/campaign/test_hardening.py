from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaign.services.people import accounts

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


def test_trying_again_does_not_renew_a_lockout():
    lock()
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=9))
    for door in (on_the_page, for_a_token):
        assert door("a guess").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    assert on_the_page(PASSWORD).status_code == 302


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
    assert reply.status_code == 413
    assert "at most 2.5 MB" in reply.json()["detail"]
    reply = client.post("/sign-in/", {"username": "x" * 3_000_000})
    assert (reply.status_code, "at most 2.5 MB" in reply.text) == (413, True)


def test_too_many_files_or_fields_are_refused_by_name(client):
    files = [SimpleUploadedFile(f"{number}.txt", b"Guy 777777") for number in range(101)]
    assert "at most 100 files" in client.post("/sign-in/", {"files": files}).text
    assert "at most 1,000 fields" in client.post("/sign-in/", {"a": ["1"] * 1001}).text


def test_a_fault_in_the_api_is_json_and_elsewhere_a_page(monkeypatch):
    monkeypatch.setattr("django.contrib.auth.backends.ModelBackend.authenticate", None)
    client, body = Client(raise_request_exception=False), {"username": "a", "password": "b"}
    reply = client.post("/api/v1/token/", body, "application/json")
    assert (reply.status_code, "not saved" in reply.json()["detail"]) == (500, True)
    assert "<h1>Something broke" in client.post("/sign-in/", body).text
