"""Keys, headers and proxies get to the server, and nowhere else."""

import socket
from base64 import b64encode
from urllib.parse import urlsplit

import pytest

from tests.models.protocols import KEY, KEY_VARIABLES, address, ask, error, request, says
from tests.server import Raw, Server, free_port
from unrote import UnroteError
from unrote.core.model import Access, RequestFailed, Unreachable
from unrote.models import preview_request
from unrote.models.endpoint import Endpoint
from unrote.models.openai import OpenAIModel


def test_the_key_headers_and_address_come_through(server, provider, monkeypatch):
    variable = "GOOGLE_GEMINI_BASE_URL" if provider == "google" else f"{provider.upper()}_BASE_URL"
    monkeypatch.setenv(variable, address(server, provider))
    monkeypatch.setenv(KEY_VARIABLES[provider], KEY)
    ask(server, provider, base_url=None, headers={"X-Team": "red"})
    assert server.headers[0]["X-Team"] == "red"
    assert sum(KEY in value for value in server.headers[0].values()) == 1


def test_a_header_replaces_the_one_that_holds_the_key(server, provider, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLES[provider], KEY)
    name = "X-GOOG-API-KEY" if provider == "google" else "AUTHORIZATION"
    ask(server, provider, headers={name: "mine"})
    assert server.headers[0].get_all(name) == ["mine"]


def test_azure_has_its_own_key_header_and_name_for_the_limit(server, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    deployment = server.url.replace("/v1", "/openai/deployments/mine?api-version=2024-10-21")
    ask(server, "openai", request(max_tokens=50), base_url=deployment)
    assert server.paths == ["/openai/deployments/mine/chat/completions?api-version=2024-10-21"]
    assert (server.headers[0]["api-key"], server.headers[0]["Authorization"]) == (KEY, None)
    assert server.requests[0]["max_completion_tokens"] == 50


@pytest.mark.parametrize(
    ("url", "variable", "limit"),
    [
        ("https://api.openai.com/v1", "OPENAI_API_KEY", "max_completion_tokens"),
        ("https://mine.openai.azure.com/openai/v1/", "AZURE_OPENAI_API_KEY", "max_completion_tokens"),
        ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", "max_tokens"),
        ("https://openrouter.ai.example/openai/v1", "OPENAI_API_KEY", "max_tokens"),
    ],
)
def test_each_host_is_given_its_own_key_and_limit(monkeypatch, url, variable, limit):
    """The model is never opened, so nothing is sent."""
    for name in ("OPENAI_API_KEY", "AZURE_OPENAI_API_KEY", "OPENROUTER_API_KEY"):
        monkeypatch.setenv(name, f"key of {name}")
    model = OpenAIModel("x", Access(base_url=url))
    assert model.endpoint.key == f"key of {variable}"
    assert model.preview(request(max_tokens=50))["body"][limit] == 50


def test_a_given_proxy_is_used_even_for_loopback(server, provider):
    target = f"http://127.0.0.1:{free_port()}"
    proxy = f"http://me:hunter2@127.0.0.1:{server.server_port}"
    assert ask(server, provider, base_url=target, proxy=proxy).text == "Answer: 7"
    assert server.paths[0].startswith(target)
    assert server.headers[0]["Proxy-Authorization"] == f"Basic {b64encode(b'me:hunter2').decode()}"


def test_a_proxy_that_refuses_a_tunnel_has_not_seen_the_key(server, provider, monkeypatch):
    def refuse(handler):
        server.headers.append(handler.headers)
        handler.answer(Raw(407))

    monkeypatch.setattr(server.RequestHandlerClass, "do_CONNECT", refuse, raising=False)
    monkeypatch.setenv(KEY_VARIABLES[provider], KEY)
    proxy = f"http://me:hunter2@127.0.0.1:{server.server_port}"
    with pytest.raises(Unreachable, match="through the proxy: 407") as caught:
        ask(server, provider, base_url=f"https://127.0.0.1:{free_port()}", proxy=proxy)
    assert "hunter2" not in str(caught.value)
    assert KEY not in str(server.headers[0])


def test_loopback_passes_by_the_environments_proxy(server, provider, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{free_port()}")
    assert ask(server, provider).text == "Answer: 7"


@pytest.mark.parametrize(
    ("url", "proxy"),
    [("https://far.example", "http://127.0.0.1:3128"), ("https://near.example", None), ("https://localhost", None)],
)
def test_the_environment_chooses_the_proxy(monkeypatch, url, proxy):
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", "near.example")
    assert Endpoint(urlsplit(url), ["OPENAI_API_KEY"], Access()).proxy == proxy


@pytest.mark.parametrize(
    ("access", "message"),
    [
        (Access(proxy="socks5://me:secret@127.0.0.1"), "--proxy must be an HTTP proxy"),
        (Access(headers={"X-Key": "secret\nmore"}), "--header must be"),
        (Access(headers={"Bearer secret": ""}), "--header must be"),
    ],
)
def test_bad_access_is_named_and_not_repeated(access, message):
    with pytest.raises(UnroteError, match=message) as caught:
        preview_request("openai/x", access, request())
    assert "secret" not in str(caught.value)


def test_a_redirect_to_another_server_is_not_followed(server, provider):
    with Server() as other, pytest.raises(UnroteError, match=f"redirects to {other.url}"):
        server.reply = lambda body: Raw(307, "", {"Location": other.url})
        ask(server, provider)
    assert not other.requests


def test_a_redirect_within_the_server_is_followed(server):
    replies = ["Answer: 7", Raw(308, "", {"Location": "/moved"})]
    server.reply = lambda body: replies.pop()
    assert (ask(server, "openai").text, server.paths[-1]) == ("Answer: 7", "/moved")


def test_connections_are_kept_alive(server, provider, monkeypatch):
    options, setsockopt = [], socket.socket.setsockopt
    monkeypatch.setattr(socket.socket, "setsockopt", lambda *a: options.append(a[1:]) or setsockopt(*a))
    ask(server, provider)
    assert (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1) in options


def test_no_error_repeats_a_secret(server, provider):
    base_url = address(server, provider).replace("//", "//me:pass%40word@") + "?code=opensesame"
    server.reply = lambda body: error(400, f"pass@word opensesame tok-12345678 {server.headers[0]['Authorization']}")
    with pytest.raises(RequestFailed) as caught:
        ask(server, provider, base_url=base_url, headers={"X-Auth": "Bearer tok-12345678"})
    assert str(caught.value) == f"{address(server, provider)} answered 400: “[key] [key] [key] Basic [key]”"


def test_a_key_is_scrubbed_before_an_error_is_shortened(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.reply = lambda body: error(400, "." * 290 + KEY)
    with pytest.raises(RequestFailed, match=r"\.\[key\]”"):
        ask(server, "openai")


def test_no_completion_repeats_the_key(server, provider, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLES[provider], KEY)
    server.reply = lambda body: says(provider, body, f"You sent {KEY}.")
    completion = ask(server, provider)
    assert completion.text == "You sent [key]."
    assert KEY not in repr(completion)


@pytest.mark.parametrize("key", ["x", "EMPTY", "12345678", "anything"])
def test_a_dummy_key_leaves_the_text_alone(server, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    server.reply = lambda body: "The box is EMPTY, so x is 12345678, if anything."
    assert ask(server, "openai").text == "The box is EMPTY, so x is 12345678, if anything."
    server.reply = lambda body: error(400, "x: max is EMPTY")
    with pytest.raises(RequestFailed, match="x: max is EMPTY"):
        ask(server, "openai")
