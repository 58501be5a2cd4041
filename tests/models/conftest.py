import os

import pytest

from tests.models.protocols import PROVIDERS, says


@pytest.fixture(autouse=True)
def no_proxy_or_token(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(("ANTHROPIC_", "GOOGLE_")):
            monkeypatch.delenv(name)


@pytest.fixture(params=PROVIDERS)
def provider(request, server):
    """Each provider in turn, with the server speaking its protocol."""
    server.reply = lambda body: says(request.param, body)
    return request.param
