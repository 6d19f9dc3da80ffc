"""The provider's URL, and the variables by which each SDK is sent to the gateway in its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from brownout.core.errors import UsageError

_OPENAI = ("OPENAI_BASE_URL", "OPENAI_API_BASE")
_ANTHROPIC = ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL", "ANTHROPIC_API_BASE")
_GOOGLE = ("GOOGLE_GEMINI_BASE_URL", "GEMINI_API_BASE")
_OLLAMA = ("OLLAMA_HOST", "OLLAMA_BASE_URL", "OLLAMA_API_BASE")
_OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Provider:
    url: SplitResult
    variables: tuple[str, ...]

    @classmethod
    def at(cls, given: str, environment: Mapping[str, str]) -> "Provider":
        try:
            url = urlsplit(given.strip().rstrip("/"))
            is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            is_valid = False
        if not is_valid:
            raise UsageError("--gateway takes the provider's base URL, such as https://api.openai.com/v1")
        if url.username or url.password:
            raise UsageError("--gateway takes no credential: the agent sends its own key")
        return cls(url, _variables_for(url, environment))

    def environment(self, gateway: str) -> dict[str, str]:
        return dict.fromkeys(self.variables, gateway)


def _variables_for(url: SplitResult, environment: Mapping[str, str]) -> tuple[str, ...]:
    """Of one provider alone. To redirect another's SDK would send that one's key to this URL."""
    pointing = tuple(
        name
        for family in (_OPENAI, _ANTHROPIC, _GOOGLE, _OLLAMA)
        if any(environment.get(variable, "").rstrip("/") == url.geturl() for variable in family)
        for name in family
    )
    if pointing:
        return pointing
    place = f"{url.hostname}{url.path}"
    if "anthropic" in place:
        return _ANTHROPIC
    if "openai" in place:
        return _OPENAI
    if "googleapis" in place:
        return _GOOGLE
    if url.path:  # OpenAI's SDKs take a URL that ends in /v1, and Anthropic's add that themselves.
        return _OPENAI
    if url.port == _OLLAMA_PORT:
        return _OLLAMA
    has_only_openais_key = "OPENAI_API_KEY" in environment and "ANTHROPIC_API_KEY" not in environment
    return _OPENAI if has_only_openais_key else _ANTHROPIC
