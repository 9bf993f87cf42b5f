import pytest
from rest_framework.test import APIClient

PASSWORD = {"username": "referee", "password": "jump six"}


@pytest.fixture
def visitor(referee):
    referee.set_password(PASSWORD["password"])
    referee.save()
    return APIClient(enforce_csrf_checks=True)


def test_a_token_is_issued_used_and_revoked(visitor, campaign):
    assert visitor.get("/api/v1/campaigns/").status_code == 401
    token = visitor.post("/api/v1/token/", PASSWORD).json()["token"]
    visitor.credentials(HTTP_AUTHORIZATION=f"Token {token}")
    assert visitor.post(f"/api/v1/campaigns/{campaign.pk}/advance/", {"days": 1}).status_code == 200
    assert visitor.delete("/api/v1/token/").status_code == 204
    assert visitor.get("/api/v1/campaigns/").status_code == 401


def test_a_wrong_password_gets_no_token(visitor):
    reply = visitor.post("/api/v1/token/", PASSWORD | {"password": "jump five"})
    assert (reply.status_code, [*reply.json()]) == (400, ["password"])


def test_a_session_reads_but_needs_its_csrf_token_to_write(visitor, referee, campaign, settings):
    visitor.force_login(referee, "django.contrib.auth.backends.ModelBackend")
    route = f"/api/v1/campaigns/{campaign.pk}/"
    assert visitor.get(route).status_code == 200
    assert visitor.post(f"{route}advance/", {"days": 1}).status_code == 403
    visitor.cookies[settings.CSRF_COOKIE_NAME] = secret = "a" * 32
    reply = visitor.post(f"{route}advance/", {"days": 1}, headers={"X-CSRFToken": secret})
    assert reply.status_code == 200


def test_a_name_is_read_as_the_sign_in_page_reads_it(visitor):
    assert visitor.post("/api/v1/token/", PASSWORD | {"username": "Referee"}).status_code == 200
