"""One page with its styles and scripts inside it, and a policy that lets nothing else load or run."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

_ASSETS = Path(__file__).with_name("assets")
_SHARED = ("base.css", "timeline.css", "dom.js", "timeline.js")


@dataclass(frozen=True)
class Page:
    """What goes before and after the page's data."""

    start: str
    end: str
    policy: str


def page(title: str, assets: Sequence[str], *, connects: bool = False) -> Page:
    """The scripts are joined into one module, so each sees the names of those before it."""

    def joined(suffix: str) -> str:
        names = (name for name in (*_SHARED, *assets) if name.endswith(suffix))
        return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)

    style, script = joined(".css"), joined(".js")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        f"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    if connects:
        policy += "; connect-src 'self'"
    icon = quote((_ASSETS / "icon.svg").read_text("utf-8"))
    start = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<style>{style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
"""
    return Page(start, f'<script type="module">{script}</script>\n</body>\n</html>\n', policy)


def data_block(name: str, data: Any) -> str:
    """With no `<` in it, no text can end the block."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
