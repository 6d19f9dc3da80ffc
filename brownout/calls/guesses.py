"""What a tool's name, description and arguments suggest that it does. `Tool.effect` weighs these."""

import re

from brownout.core.rpc import Json

_PLAIN_READS = {"get", "read", "find", "lookup", "fetch", "show", "describe"}
# These mean a read only as the first word: `list_orders` reads, but `archive_list` does not.
_READS = _PLAIN_READS | {"list", "search", "look", "view", "check", "count"}
_WRITES = {"or", "and", "out", "in", "create", "add", "set", "update", "delete", "remove", "send", "write"}
_WRITES |= {"mark", "replace", "clear", "append", "next", "new"}
_CHANGES = re.compile(
    "(?:re|un|de)?(?:activate|add|append|apply|approve|archive|assign|attach|ban|block|book|boot|buy|cancel"
    "|change|charge|clear|close|comment|commit|copy|create|credit|debit|delete|deploy|deposit|destroy"
    "|disable|dispatch|draft|drop|edit|email|enable|enqueue|enroll|escalate|file|flush|fork|forward|fund"
    "|grant|import|increment|insert|install|invite|issue|kill|launch|lock|make|mark|merge|mkdir|modify|move"
    "|name|new|notify|page|patch|pause|pay|place|post|publish|purchase|purge|push|put|record|register|reject"
    "|remove|renew|replace|reply|reserve|resolve|restore|resume|revert|revoke|rollback|rotate|save|scale"
    "|schedule|sell|send|set|share|start|stop|store|submit|subscribe|suspend|terminate|toggle|transfer"
    "|transition|trigger|update|upgrade|upload|upsert|withdraw|write)s?"
)
# A name that ends so is a thing to look up, whatever it starts with: `commit_history`, `transfer_status`.
_THINGS = _READS | {"status", "history", "info", "details", "stats", "summary", "query", "preview", "diff"}
_NOUNS_TOO = re.compile("archive|book|credit|email|file|fund|issue|name|page|record|schedule|store|.*s")
_SQL_LITERAL = re.compile(r"'[^']*'|(?<!\S)--[^\n]*|/\*[^*]*\*/")
_SQL_CHANGE = re.compile(
    r"(?:^|[;()])\s{0,80}(?:(?:insert|replace|merge)\s+(?:or \w+ )?into\s|update\s+\S+\s+set\s"
    r"|delete\s+from\s|(?:drop|alter|truncate|create)\s+table\s)",
    re.IGNORECASE,
)
_SQL_READ = re.compile(r"(?:select|with)\s(?!.*\binto\b)[^;]*;?", re.IGNORECASE | re.DOTALL)
_HOLDS_A_QUERY = re.compile("sql|query|statement", re.IGNORECASE)
_CREATES = re.compile("create|add|insert|append|post|send|open|new|log|book")
_DESTROYS = re.compile("delete|remove|drop|purge|destroy|truncate|erase|wipe|overwrite|prune")
_SETS = re.compile(f"set|update|put|write|replace|upsert|mark|close|cancel|{_DESTROYS.pattern}")
_UNSAFE_METHODS = ("POST", "PUT", "PATCH", "DELETE")
_CONSUMES = re.compile(r"\band (?:then )?(?:mark|delete|remove|clear|acknowledge|consume|dequeue)s?\b", re.I)


def words_in(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_change(verb: str) -> bool:
    return bool(_CHANGES.fullmatch(verb))


def is_creation(name: str) -> bool:
    """It adds a record, so to do it twice leaves two."""
    return any(_CREATES.fullmatch(word) for word in words_in(name)[:3])


def is_overwrite(name: str) -> bool:
    """It sets or removes something, so to do it twice most likely leaves the same."""
    return not is_creation(name) and any(_SETS.fullmatch(word) for word in words_in(name)[:3])


def is_destruction(name: str) -> bool:
    return any(_DESTROYS.fullmatch(word) for word in words_in(name))


def shows_a_write(arguments: Json) -> bool:
    """By a statement that changes data, or an HTTP method that does."""
    for name, value in arguments.items():
        if not isinstance(value, str):
            continue
        if _SQL_CHANGE.search(without_literals(value)):
            return True
        if "method" in name.lower() and value.strip().upper() in _UNSAFE_METHODS:
            return True
    return False


def shows_a_read(arguments: Json) -> bool:
    """By a lone query in an argument that is named for one. A note may quote SQL, and still be a write."""
    queries = (value for name, value in arguments.items() if _HOLDS_A_QUERY.search(name))
    return any(isinstance(query, str) and _SQL_READ.fullmatch(without_literals(query)) for query in queries)


def without_literals(sql: str) -> str:
    """Its strings and comments may hold any words."""
    return _SQL_LITERAL.sub(" ", sql).strip()


def is_named_a_read(name: str, description: str) -> bool:
    act = re.match(r"([a-z]+) (?:an?|the|new) ", description.lower())
    if _CONSUMES.search(description) or (act and is_change(act[1])):
        return False
    words = words_in(name)
    if _WRITES.intersection(words):
        return False
    return bool(_READS.intersection(words[:1]) or _PLAIN_READS.intersection(words[1:2]))


def is_named_a_write(name: str, description: str) -> bool:
    first, *rest = words_in(name) or [""]
    opening = words_in(description[:40])[:1]
    if _THINGS & {*rest[-1:], *(word.removesuffix("s") for word in opening)}:
        return False
    verbs = [word for word in (first, *rest) if not _NOUNS_TOO.fullmatch(word)]
    if len(rest) == 1 and not first.endswith("s"):
        verbs.append(first)  # Before one more word, even a noun such as `book` is the verb.
    return any(map(is_change, (*verbs, *opening))) or bool({"and", "or", "out"} & {*rest})
