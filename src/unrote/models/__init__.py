"""Models, opened by name. Each provider's libraries are imported only when it is used."""

from unrote.core.errors import UnroteError, missing_extra
from unrote.core.model import Access, Model

DEFAULT_MODEL = "hf/HuggingFaceTB/SmolLM2-135M-Instruct"

_PROVIDERS = {
    "hf": "hf/NAME_OR_PATH to run it in this process",
    "openai": "openai/NAME for OpenAI, or with --base-url for any compatible server",
}


def split_name(name: str) -> tuple[str, str]:
    provider, _, rest = name.partition("/")
    if provider not in _PROVIDERS or not rest:
        raise UnroteError(f"'{name}' does not name a model. Write {', or '.join(_PROVIDERS.values())}.")
    return provider, rest


def open_model(name: str, access: Access) -> Model:
    provider, rest = split_name(name)
    if provider == "openai":
        from unrote.models.openai import OpenAIModel

        return OpenAIModel(rest, access.base_url)
    try:
        from unrote.models.hf import LocalModel
    except ModuleNotFoundError as error:
        raise missing_extra("local", f"Running {name} in this process") from error
    return LocalModel(rest, access.device)
