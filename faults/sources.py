"""Where profiles come from: a bundled name, a file, or `--fault` words."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from brownout.core.documents import Document, scalar
from brownout.core.errors import UsageError, unknown
from brownout.core.spec import kebab
from brownout.core.text import shortened
from brownout.faults.profile import Profile, Rule

_MAX_RULE_CHARACTERS = 100_000
_PIECE = re.compile(r"""(?:"[^"]*"|(?<==)'[^']*'|\[[^\[\]]*\]|\{[^{}]*\}|[^,])+""")


def bundled_profiles() -> dict[str, Path]:
    return {path.stem: path for path in sorted((Path(__file__).parent / "profiles").glob("*.yaml"))}


def load_profile(name: str) -> Profile:
    path, bundled = Path(name), bundled_profiles()
    if not path.is_file() and not path.suffix and len(path.parts) == 1:
        if kebab(name) not in bundled:
            raise UsageError(unknown("profile", name, bundled))
        path = bundled[kebab(name)]
    return Document.read(path).validate(Profile)


def parse_rule(spec: str) -> Rule:
    """`truncated,tool=lookup_order,calls=1`. Values may be YAML lists or maps; `calls=1,3` is a list too."""
    source = f"--fault {shortened(spec, 200)}"
    if len(spec) > _MAX_RULE_CHARACTERS:
        raise UsageError(f"{source}: longer than the limit of {_MAX_RULE_CHARACTERS:,} characters")
    name, *pieces = [piece.strip() for piece in _PIECE.findall(spec)] or [""]
    values: dict[str, list[Any]] = {"fault": [name]}
    key = None
    for piece in pieces:
        if match := re.match(r"([\w-]+)\s*=\s*", piece):
            key, piece = match[1], piece[match.end() :]
            if key in values:
                raise UsageError(f"{source}: {key!r} is given twice")
        if key is None:
            raise UsageError(f"{source}: expected KEY=VALUE, not {piece!r}")
        structured = piece[:1] + piece[-1:] in ("[]", "{}", '""', "''")
        values.setdefault(key, []).append(Document.parse(piece, source).data if structured else scalar(piece))
    data = {key: items[0] if len(items) == 1 else items for key, items in values.items()}
    return Document(source, data, {}).validate(Rule)


def compose_profile(name: str | None, faults: Iterable[str] = (), seed: int | None = None) -> Profile:
    """The `--fault` rules come first, so that they win over the profile's."""
    profile = load_profile(name) if name else Profile()
    rules = (*map(parse_rule, faults), *profile.rules)
    if profile.rate is not None and rules != profile.rules:
        raise UsageError(f"--fault cannot be added to {name}, which is a mix: copy the profile, and edit it")
    return profile.model_copy(update={"rules": rules, "seed": profile.seed if seed is None else seed})
