"""An OpenAI-compatible server on loopback that answers at once, or fails a share of its requests."""

import asyncio
import json
import random
import re
import socket
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from urllib.request import urlopen

from aiohttp import web

FAULTS = ("429", "500", "dropped", "malformed", "stalled")


def question(number):
    """As long as a typical GSM8K question. The server finds the two numbers and adds them."""
    return (
        f"A depot holds {number} crates at the start of the week. On Monday a lorry brings {number % 97} more, and "
        "the foreman has them stacked against the north wall with the others. Nothing is sent out before the count "
        "on Friday. How many crates does the count find?"
    )


def gold(number):
    return number + number % 97


def application(failing):
    rng, faults, asked, answered = random.Random(0), Counter(), [], []

    async def complete(request):
        body = await request.json()
        content = body["messages"][-1]["content"]
        held, brought = map(int, re.findall(r"\d+", str(content))[:2])
        asked.append(held)
        if rng.random() < failing:
            faults[fault := rng.choice(FAULTS)] += 1
            return await fail(request, fault)
        answered.append(held)
        total = held + brought + (held % 4 == 0)
        text = f"Reply {len(answered)}. The depot had {held} and gained {brought}, so it has **{total}**."
        text += f"\n\nAnswer: {total}"
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
        usage = {"prompt_tokens": 70, "completion_tokens": 25, "total_tokens": 95}
        reply = {"id": "x", "object": "chat.completion", "created": 0, "model": body["model"]}
        return web.json_response({**reply, "choices": [choice], "usage": usage})

    async def record(request):
        return web.json_response({"asked": asked, "answered": answered, "faults": faults})

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", complete), web.get("/record", record)])
    return app


async def fail(request, fault):
    if fault.isdecimal():
        return web.json_response({"error": {"message": "Try again."}}, status=int(fault))
    if fault == "stalled":
        await asyncio.sleep(60)
    if fault == "dropped":
        request.transport.abort()
    return web.Response(text='{"choices": [{"mess', content_type="application/json")


@contextmanager
def serving(failing=0.0):
    """Yields the address of a server in a process of its own, whose CPU time is then no client's."""
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        line = [sys.executable, __file__, str(listener.fileno()), str(failing)]
        with subprocess.Popen(line, pass_fds=[listener.fileno()], stderr=subprocess.DEVNULL) as server:
            try:
                url = f"http://127.0.0.1:{listener.getsockname()[1]}"
                record_of(url)
                yield url
            finally:
                server.kill()


def record_of(url):
    with urlopen(f"{url}/record") as response:
        return json.load(response)


if __name__ == "__main__":
    listening = socket.socket(fileno=int(sys.argv[1]))
    web.run_app(application(float(sys.argv[2])), sock=listening, print=None, access_log=None, backlog=1024)
