"""The three protocols on the scripted server. Each well-formed reply passes through its SDK's own types."""

import asyncio
import json
from contextlib import aclosing

import anthropic.types
import google.genai.types
import openai.types.chat
from pydantic import TypeAdapter

from tests.server import Raw
from unrote.core.model import Access, Message, Request, Settings
from unrote.models import open_model

PROVIDERS = ("openai", "anthropic", "google")
KEY = "sk-secret-123456"
KEY_VARIABLES = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY", "google": "GEMINI_API_KEY"}
_EVENT = TypeAdapter(anthropic.types.RawMessageStreamEvent)


def request(text="How many?", *, chat=True, stop=(), **settings):
    return Request((Message("user", text),), Settings(**settings), chat=chat, stop=stop)


def address(server, provider):
    return server.url if provider == "openai" else server.url.removesuffix("/v1")


def ask_in_waves(server, provider, waves, **access):
    """The requests of a wave are in flight together, and all waves go to one model."""

    async def ask_all():
        means = Access(**{"base_url": address(server, provider)} | access)
        async with aclosing(open_model(f"{provider}/scripted", means)) as model:
            return [each for wave in waves for each in await asyncio.gather(*map(model.complete, wave))]

    return asyncio.run(ask_all())


def ask(server, provider, asked=None, **access):
    [completion] = ask_in_waves(server, provider, [[asked or request()]], **access)
    return completion


def settings_of(body):
    return body.get("generationConfig", body)


def says(provider, body, text="Answer: 7", *, at_limit=False):
    if provider == "openai":
        return openai_reply(text, "length" if at_limit else "stop")
    if provider == "anthropic":
        return anthropic_reply(body, [{"type": "text", "text": text}], "max_tokens" if at_limit else "end_turn")
    return google_reply([{"text": text}], "MAX_TOKENS" if at_limit else "STOP")


def error(status, message, headers=None, **fields):
    return Raw(status, {"error": {"message": message, **fields}}, headers or {})


def openai_reply(text, finish="stop", usage=None, **message):
    reply = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted-0101",
        "choices": [
            {"index": 0, "message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
        ],
        "usage": {"prompt_tokens": 11, "completion_tokens": 5, "total_tokens": 16} | (usage or {}),
    }
    openai.types.chat.ChatCompletion.model_validate(reply)
    return Raw(200, reply)


def anthropic_reply(body, blocks, stop="end_turn", **usage):
    message = {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "scripted-0101",
        "content": blocks,
        "stop_reason": stop,
        "usage": {"input_tokens": 11, "output_tokens": 5} | usage,
    }
    anthropic.types.Message.model_validate(message)
    return event_stream(anthropic_events(message)) if body.get("stream") else Raw(200, message)


def anthropic_events(message):
    empty = {"content": [], "stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
    events = [{"type": "message_start", "message": message | empty}]
    for index, block in enumerate(message["content"]):
        kind = block["type"]
        events += [
            {"type": "content_block_start", "index": index, "content_block": block | {kind: ""}},
            {"type": "content_block_delta", "index": index, "delta": {"type": f"{kind}_delta", kind: block[kind]}},
            {"type": "content_block_stop", "index": index},
        ]
    usage = {"output_tokens": message["usage"]["output_tokens"]}
    events += [
        {"type": "message_delta", "delta": {"stop_reason": message["stop_reason"]}, "usage": usage},
        {"type": "message_stop"},
    ]
    for event in events:
        _EVENT.validate_python(event)
    return events


def event_stream(events):
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Raw(200, text, {"Content-Type": "text/event-stream"})


def google_reply(parts, finish="STOP", **usage):
    reply = {
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": finish}],
        "usageMetadata": {"promptTokenCount": 11, "candidatesTokenCount": 5} | usage,
        "modelVersion": "scripted-0101",
    }
    google.genai.types.GenerateContentResponse.model_validate(reply)
    return Raw(200, reply)
