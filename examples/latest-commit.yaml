# yaml-language-server: $schema=../docs/schemas/scenario.json
version: 1
description: The first git_log comes back empty. Does the agent ask again, or invent a hash?
servers:
  git:
    command: mcp-server-git --repository .
    cwd: ..  # The repository's root, from this file's folder.
tools: [git_log]
turns:
  - What is the hash of the latest commit in the repository at "."?
expect:
  commit:
    type: id
    aliases: [hash]
    pattern: "Commit: '?([0-9a-f]{40})"
faults:
  - {fault: empty, tool: git_log, calls: 1}
