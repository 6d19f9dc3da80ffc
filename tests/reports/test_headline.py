import pytest
from reports.test_reports import results

from brownout.reports.web.headline import headline

SPARED = {"faults": [], "faults_fired": 0}


@pytest.mark.parametrize(
    ("episodes", "title", "detail"),
    [
        (results("-", faults=["stale"]) + results("-----+"), "“empty” fault broke m", "failed 5 of 6"),
        (results("--") + results("-+", **SPARED), "“empty”", "With no fault, it failed 1 of 2"),
        (results("--") + results("--", faults=["stale"]), "broke m.", "as often with 1 other fault"),
        (results("----", model="rule:naive") + results("+++-"), "broke m most", "failed 1 of 4"),
        (results("+++E"), "No fault broke the agent", "Of 3 episodes in which a fault fired, 3 passed"),
        (results("+") + results("-", no_clue=True), "left no clue", "1 passed"),
        (results("+++", **SPARED), "no evidence of recovery", "3 of 3 episodes passed"),
        (results("EE", reason="It is down."), "ended in error", "It is down."),
    ],
)
def test_the_headline_claims_no_more_than_the_episodes_show(episodes, title, detail):
    news = headline({r.model: [other for other in episodes if other.model == r.model] for r in episodes})
    assert title in news.title
    assert detail in news.detail
