"""What other packages add through entry points. Looking is slow, so it is done only for an unknown name."""

from functools import cache
from typing import TYPE_CHECKING, Any

from brownout.core.errors import UsageError
from brownout.core.spec import kebab

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def offered(kind: str) -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {kebab(point.name): point for point in entry_points(group=f"brownout.{kind}")}


def load(point: "EntryPoint") -> Any:
    try:
        return point.load()
    except Exception as error:
        raise UsageError(
            f"cannot load {point.name!r} from {point.value}: {type(error).__name__}: {error}"
        ) from None
