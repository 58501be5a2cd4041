"""The names that `--param` may not set."""

from typing import Any

from unrote.core.errors import UnroteError

_REASONS = {
    "model": "the model is named by --model",
    "messages prompt contents system system_instruction": "the problem is the prompt",
    "stream stream_options": "unrote reads whole responses",
    "n candidate_count best_of": "each trial is a request of its own. Use --trials",
    "seed random_seed": "one seed would give every trial the same text",
    "api_key key token access_token authorization password": "it is stored with the run. Send a key with --header",
    "echo": "the prompt would be graded as part of the response",
    "temperature": "it has its own flag, --temperature",
    "top_p": "it has its own flag, --top-p",
    "max_tokens max_completion_tokens max_output_tokens max_new_tokens": "it has its own flag, --max-tokens",
}
# Without underscores or capitals, since Google takes both top_p and topP.
_RESERVED = {name.replace("_", ""): reason for names, reason in _REASONS.items() for name in names.split()}


def check_param(param: dict[str, Any] | None) -> dict[str, Any]:
    """The further fields of a request, unless one of them would break the run."""
    for name in param or ():
        if reason := _RESERVED.get(name.replace("_", "").lower()):
            raise UnroteError(f"--param cannot set '{name}': {reason}.")
    return param or {}
