"""Audits of the help desk's agents."""

import json

from support import desk
from support.processes import brownout


class Desk:
    def __init__(self, folder):
        self.folder, self.tickets, self.config = folder, folder / "tickets.jsonl", folder / "mcp.json"
        (folder / "reads.yaml").write_text(
            "read-only: [get_plan, get_plan_mirror, list_invoices, list_tickets]"
        )
        self.config.write_text(json.dumps({"mcpServers": {"desk": desk.entry(self.tickets)}}))

    def words(self, agent, out, prompts=(desk.TICKET, desk.SEATS)):
        asked = [f"--prompt={prompt}" for prompt in prompts]
        agent = f"--agent=python:{desk.__file__}:{agent}"
        return [
            "audit",
            agent,
            f"--config={self.config}",
            *asked,
            "--transport=http",
            f"--notes={self.folder / 'reads.yaml'}",
            f"--out={self.folder / out}",
        ]

    def audit(self, agent, out, *options, status=1, **keys):
        self.said = brownout(*self.words(agent, out, **keys), *options, status=status)
        return json.loads((self.folder / out / "findings.json").read_text())
