"""What `unrote run --dry-run` shows."""

import json
from typing import Any

from unrote.core.words import counted


def show_preview(preview: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(preview, indent=2))
        return
    for model in preview["models"]:
        for number, example in enumerate(model["examples"], 1):
            print(f"Request {number} of {model['requests']:,} to {model['model']}:")
            print(json.dumps(example, indent=2, ensure_ascii=False), end="\n\n")
    problems, trials = counted(preview["problems"], "problem"), counted(preview["trials"], "trial")
    print(f"{problems}, {trials} of each, in {preview['path']}")
    for model in preview["models"]:
        print(f"{model['model']}: {_cost(model)}")
    if preview["tokens_used"]:
        print(f"The stored responses used {counted(preview['tokens_used'], 'token')}.")
    for note in preview["notes"]:
        print(f"Note: {note}")
    print("This was a dry run. Nothing was sent or written.")


def _cost(model: dict[str, Any]) -> str:
    if not model["attempts"]:
        return "every attempt is stored."
    stored = f" ({model['stored']:,} more are stored)" if model["stored"] else ""
    replies = " besides the replies that later turns send back" if model["requests"] > model["attempts"] else ""
    most = model["most_output_tokens"]
    output = f"at most {most:,} output tokens" if most else "no known bound on the output (see --max-tokens)"
    return (
        f"{counted(model['requests'], 'request')} for {counted(model['attempts'], 'attempt')}{stored}, with about "
        f"{model['input_tokens']:,} input tokens{replies}, and {output}."
    )
