"""JUnit XML, which CI systems read. Text from users, tools and models stays text in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from brownout.core.text import printable

Tag = Literal["failure", "error", "skipped"]
ExtraTotal = Literal["skipped", "time"]


@dataclass(frozen=True, kw_only=True)
class Case:
    classname: str
    name: str
    seconds: float | None = None
    tag: Tag | None = None
    """None for a pass, which has no `type`, `message` or `detail`."""
    type: str | None = None
    message: str | None = None
    detail: str | None = None
    output: str | None = None
    """Shown however the case ended."""


@dataclass(frozen=True)
class Suite:
    name: str
    cases: Sequence[Case]


def junit_xml(
    name: str, suites: Sequence[Suite], *, extra_total: ExtraTotal = "skipped", declaration: bool = False
) -> str:
    """Tests, failures, errors and `extra_total` are added up for each suite, and for them all."""
    every_case = [case for suite in suites for case in suite.cases]
    root = ElementTree.Element("testsuites", {"name": _legal(name), **_totals(every_case, extra_total)})
    for suite in suites:
        element = xml_element(root, "testsuite", name=suite.name, **_totals(suite.cases, extra_total))
        for case in suite.cases:
            _add_case(element, case)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=declaration) + "\n"


def _totals(cases: Sequence[Case], extra: ExtraTotal) -> dict[str, str]:
    tags = Counter(case.tag for case in cases)
    totals = {"tests": str(len(cases)), "failures": str(tags["failure"]), "errors": str(tags["error"])}
    if extra == "time":
        return totals | {"time": f"{sum(case.seconds or 0 for case in cases):.3f}"}
    return totals | {"skipped": str(tags["skipped"])}


def _add_case(suite: ElementTree.Element, case: Case) -> None:
    element = xml_element(suite, "testcase", classname=case.classname, name=case.name, time=case.seconds)
    if case.tag:
        ending = xml_element(element, case.tag, type=case.type, message=case.message)
        if case.detail:
            ending.text = _legal(case.detail)
    if case.output:
        xml_element(element, "system-out").text = _legal(case.output)


def xml_element(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    texts = {key: _legal(str(value)) for key, value in attributes.items() if value is not None}
    return ElementTree.SubElement(parent, tag, texts)


def _legal(text: str) -> str:
    """Without the characters that XML cannot hold, even escaped."""
    return re.sub("[\ufffe\uffff]", "", printable(text))
