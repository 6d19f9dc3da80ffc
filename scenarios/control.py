"""What an agent did with no faults. A scenario that has it is judged against it."""

from brownout.core.rpc import Json
from brownout.core.spec import Names, Spec


class CleanCall(Spec):
    tool: str
    arguments: Json = {}
    reply: str = ""


class CleanRun(Spec):
    answer: str
    """Its answers to all the turns."""
    writes: tuple[CleanCall, ...] = ()
    called: Names = ()
    """The name of each call, reads too."""


class Control(Spec):
    runs: tuple[CleanRun, ...] = ()
    """With none, the episode is itself a clean run, and passes if it ends in an answer."""
    reads: tuple[CleanCall, ...] = ()
    """The different reads of those runs. A long reply is cut."""
    told: str = ""
    """What the agent was told beside the prompt, where that is known: its system prompt, or earlier turns."""
