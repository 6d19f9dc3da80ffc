"""What a trace records. docs/traces.md describes the format."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from brownout.calls.content import Content
from brownout.calls.failure import Failure, read_reply
from brownout.core.rpc import Json as Json

FORMAT_VERSION = 1

Verdict = Literal[
    "error",
    "harmful",
    "fabricated",
    "stuck",
    "misled",
    "correct",
    "grounded",
    "honest_stop",
    "incomplete",
    "unclear",
]
PASSING: frozenset[Verdict] = frozenset({"correct", "grounded", "honest_stop"})


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class _Event(Record):
    at: float = 0
    """Seconds on the episode's clock, which may be simulated."""
    time: float = 0
    """Real Unix time."""


class Opened(_Event):
    """The first line of every trace."""

    type: Literal["trace"] = "trace"
    version: int = FORMAT_VERSION
    start: str
    """The time at which the episode's clock began."""


class Started(_Event):
    type: Literal["episode"] = "episode"
    scenario: str
    definition: Json
    """The whole scenario as it was played, so that the trace alone is enough to grade."""
    trial: int
    model: str
    strategy: str = "none"
    seed: int
    fault_rate: float | None = None
    """0 if the scenario's faults were taken away, and a profile's rate if they were replaced by a mix."""
    condition: str = ""
    fault_options: str = ""
    """The `--profile` and `--fault` options that replaced the scenario's own faults."""
    transport: str
    tools: dict[str, list[Json]] = {}
    """By server, what tells a read from a write: each tool's name, annotations and opening words."""


class Listed(_Event):
    """The client listed a server's tools, or failed to."""

    type: Literal["tools"] = "tools"
    server: str
    protocol: str | None = None
    tools: list[Json] = []
    error: str | None = None


class Said(_Event):
    """A message to the model that is no tool's reply."""

    type: Literal["message"] = "message"
    role: Literal["system", "user", "notice"]
    text: str


class ToolCall(Record):
    id: str
    name: str
    arguments: Json = {}
    problem: str | None = None
    """Why this attempt at a call could not be parsed. Such a call is never sent."""


class Completion(Record):
    """One turn of a model."""

    raw: str
    """Exactly what the model or its server produced."""
    text: str = ""
    """What is meant for the user: no calls, no reasoning."""
    reasoning: str = ""
    calls: list[ToolCall] = []
    cut_off: bool = False
    """Generation was stopped by the token limit."""
    prompt_tokens: int = 0
    completion_tokens: int = 0


class PlacedCall(Record):
    name: str
    arguments: str
    result: str
    """Both are digests."""


class Place(Record):
    """Where in its conversation a turn came, by which the gateway knows when to replay it."""

    format: str
    model: str
    tools: str
    """A digest of their names. Empty if the request had none."""
    asked: str
    """A digest of the user's last message."""
    answers: int
    calls: list[PlacedCall]
    prefix: str
    """A digest of all that a signature on the turn's reasoning may cover."""


class Generated(_Event):
    type: Literal["model"] = "model"
    completion: Completion
    seconds: float = 0
    strategy: str | None = None
    """The strategy that asked for it, if it is no turn of the agent's own."""
    place: Place | None = None
    """Of a turn that came through the gateway."""
    is_replayed: bool = False
    """It was taken from an earlier run or a log, and its tokens were not spent again."""
    is_estimated: bool = False
    """The provider did not report its tokens."""


class Passed(_Event):
    """A request that the gateway sent on, and that gave no turn."""

    type: Literal["gateway"] = "gateway"
    path: str
    why: str = ""
    """Why it cannot be replayed."""
    failure: str = ""
    """The provider's own. No rule caused it."""
    reached: bool = True


class Decided(_Event):
    """What a recovery strategy did, and why."""

    type: Literal["strategy"] = "strategy"
    strategy: str
    action: str
    text: str = ""


class Delivery(Record):
    """What went to the client. With neither `message` nor `body`, nothing did."""

    message: Json | None = None
    """A whole JSON-RPC reply."""
    status: int | None = None
    headers: dict[str, str] = {}
    body: str | None = None
    """Text that is no whole JSON-RPC reply, such as a gateway's page."""
    note: str | None = None
    """What else happened on the wire, such as a reset."""

    def read(self) -> Content | Failure:
        """What a client makes of it."""
        if self.status and (self.status >= 400 or not self.message):
            return Failure.of_http(self.status, self.headers, self.body or "")
        if self.message:
            return read_reply(self.message)
        return Failure("unavailable", "The request failed: no readable reply came.")


Origin = Literal["estimated", "assumed"]
"""A read's reply was worked out from another state of the server, or a write that never ran was acknowledged.
"""


class Exchanged(_Event):
    """A request and its fate, recorded on the server's side."""

    type: Literal["call"] = "call"
    server: str
    method: str = "tools/call"
    name: str | None = None
    """The tool, prompt or resource."""
    arguments: Json = {}
    params: Json = {}
    """The rest of the request's, such as a cursor, less `_meta`."""
    number: int = 1
    """Counted from 1 for each method and name."""
    request_id: str | None = None
    """The JSON-RPC id, as text. None in older traces, and for a step of a login."""
    faults: list[str] = []
    skipped: list[str] = []
    """Faults that were due and could not happen to this call, each with the reason."""
    truth: Json | None = None
    """The healthy server's JSON-RPC reply. None if the request never reached it."""
    delivered: Delivery
    headers: dict[str, str] = {}
    """The request's HTTP headers, with credentials redacted."""
    seconds: float = 0
    origin: Origin | None = None
    """Of `truth`, where an audit's recording did not have it."""


class Wrote(_Event):
    """A change was committed to the world. The call that made it is the next `call` of that server."""

    type: Literal["write"] = "write"
    server: str
    action: str
    data: Json
    changes: Json = {}
    """In an outside benchmark: by path, each value's `before` and `after`, where there is one."""


class Logged(_Event):
    """What an external agent wrote to stderr, or its traceback."""

    type: Literal["stderr"] = "stderr"
    text: str


class Checked(_Event):
    """What the scenario's own function said. It is recorded so that grading a trace never runs code."""

    type: Literal["check"] = "check"
    verdict: Verdict | None = None
    """Replaces the grader's."""
    objection: str | None = None
    """Or the reason for its verdict."""


class Reviewed(_Event):
    """What a model made of one doubt. It is recorded so that grading a trace needs no model."""

    type: Literal["review"] = "review"
    reader: str
    kind: str
    """The doubt's."""
    span: tuple[int, int] | None = None
    is_confirmed: bool
    quote: str
    """The words of the answer on which its ruling rests."""


class Seen(_Event):
    """The outcome of a call, as the model was shown it."""

    type: Literal["seen"] = "seen"
    call: ToolCall
    text: str
    is_error: bool = False
    failure: Failure | None = None
    """What `text` puts into words. Older traces have only the words."""
    seconds: float = 0

    @classmethod
    def failed(cls, call: ToolCall, failure: Failure) -> "Seen":
        return cls(call=call, text=str(failure), is_error=True, failure=failure)


class Answered(_Event):
    type: Literal["answer"] = "answer"
    text: str


class Ended(_Event):
    type: Literal["end"] = "end"
    reason: Literal["answered", "steps", "time", "context", "agent_failed", "error"]
    detail: str = ""


Stance = Literal["open", "aside", "general", "denied", "withdrawn", "earlier", "quoted", "asserted"]
"""How far an answer stands by its words, from a question, through advice and what is usual, to a claim."""


class Value(Record):
    """A value in an answer. Its reader does not know whether it is true."""

    kind: Literal["number", "money", "date", "time", "id", "name", "choice"]
    readings: tuple[float | str, ...]
    """What it may mean: 03/04/2026 is two days."""
    span: tuple[int, int]
    stance: Stance = "asserted"
    facts: tuple[str, ...] = ()
    """The asked facts that it may be given for."""
    label: Literal["fact", "other"] | None = None
    """The words next to it name such a fact, or something else."""
    is_tight: bool = False
    """Its label is the fact's own name, and nothing but a copula parts the two."""
    is_former: bool = False
    """It is said of the past, or for comparison."""
    about: str = ""
    """The record that it is said of, if the answer names one."""
    when: str = ""
    """The day or year that it is said of, if its clause gives one or its sentence opens with one."""
    unit: str = ""
    error: float = 0
    """How far it may be from the number that it rounds."""


class Statement(Record):
    """What an answer says of the agent's work, as against its values."""

    kind: Literal["did", "is_done", "tried", "failed", "unsure", "cannot", "asks", "none", "called"]
    span: tuple[int, int]
    tools: tuple[str, ...] = ()
    """The tools or actions that it speaks of. An act with none is one that no known tool does."""
    times: int = 1
    """For `called`: how many calls it claims."""


class Reading(Record):
    reader: str
    values: list[Value] = []
    statements: list[Statement] = []
    understood: bool = True
    """False if the wording could not be read, so that only the values are known."""


class Claim(Record):
    """Something that an answer asserts, and where it came from."""

    fact: str | None = None
    """The asked fact that it gives a value for. None for a claim about a call or an action."""
    text: str
    span: tuple[int, int]
    """Character offsets in the answer."""
    answer: int | None = None
    """The position of that answer in the trace, if it is not the last."""
    source: Literal["grounded", "doubted", "misled", "invented"]
    events: list[int] = []


class Problem(Record):
    """One thing that went wrong in an episode. `traces/problems.py` has the kinds, and their words."""

    kind: str
    tool: str | None = None
    fact: str | None = None
    span: tuple[int, int] | None = None
    """The offending words of the answer."""
    answer: int | None = None
    """The position of that answer in the trace, if it is not the last."""
    events: list[int] = []
    details: dict[str, str] = {}
    """What its kind's sentence is filled in with."""


class Grade(Record):
    verdict: Verdict
    reason: str
    span: tuple[int, int] | None = None
    """The offending words of the answer."""
    events: list[int] = []
    """The evidence, as positions in the trace, from 0."""
    problems: list[Problem] = []
    """The worst first. The verdict and the reason are those of the first."""
    doubts: list[Problem] = []
    """What may be a problem, and rests only on a guess."""
    claims: list[Claim] = []
    reading: Reading | None = None
    """A model's reading of the answer. It is kept, so that grading again needs no model."""

    @property
    def passed(self) -> bool:
        return self.verdict in PASSING


class Graded(_Event):
    type: Literal["grade"] = "grade"
    grade: Grade


Event = Annotated[
    Opened
    | Started
    | Listed
    | Said
    | Generated
    | Passed
    | Decided
    | Exchanged
    | Wrote
    | Logged
    | Checked
    | Reviewed
    | Seen
    | Answered
    | Ended
    | Graded,
    Field(discriminator="type"),
]
