from playwright.sync_api import expect


def test_swagger_sends_a_request_offline_and_under_the_policy(browser, live_server):
    page = browser.new_page()
    faults, asked = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("request", lambda request: asked.append(request.url))
    reply = page.goto(f"{live_server.url}/api/v1/docs/")
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    page.get_by_text("Work out one hit").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("4 from DEX")
    page.close()
    assert not faults
    assert [url for url in asked if not url.startswith(live_server.url)] == []
