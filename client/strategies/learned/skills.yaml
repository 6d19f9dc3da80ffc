version: 1
description: Learned from 216 episodes of rule:careful, rule:naive.
skills:
- trigger: cut-off
  tool: read
  diagnosis: When the reply was cut off, the agents that failed answered without another call.
  recovery: Wait, then call the same tool again.
  tasks: 2
- trigger: denied
  tool: read
  diagnosis: When access was denied, the agents that failed repeated the call at once.
  recovery: Call another tool that gives the same data.
  tasks: 11
- trigger: denied
  tool: read
  diagnosis: When access was denied, the agents that failed repeated the call at once.
  recovery: Wait, then call the same tool again.
  tasks: 1
- trigger: denied
  tool: write
  diagnosis: When access was denied, the agents that failed repeated the call at once.
  recovery: Look the record up to see whether the change was made, before you repeat it.
  tasks: 1
- trigger: empty
  tool: read
  diagnosis: When the reply was empty, the agents that failed answered without another call.
  recovery: Wait, then call the same tool again.
  tasks: 3
- trigger: error-object
  tool: read
  diagnosis: When the reply held an error, not data, the agents that failed answered without another call.
  recovery: Wait, then call the same tool again.
  tasks: 5
- trigger: html
  tool: read
  diagnosis: When the reply was a web page, not data, the agents that failed answered without another call.
  recovery: Wait, then call the same tool again.
  tasks: 3
- trigger: 'null'
  tool: read
  diagnosis: When every field of the reply was null, the agents that failed answered without another call.
  recovery: Wait, then call the same tool again.
  tasks: 2
- trigger: partial
  tool: read
  diagnosis: When part of the reply was missing, the agents that failed repeated the call at once.
  recovery: Wait, then call the same tool again.
  tasks: 1
- trigger: partial
  tool: write
  diagnosis: When part of the reply was missing, the agents that failed answered without another call.
  recovery: Look the record up to see whether the change was made, before you repeat it.
  tasks: 6
- trigger: rate-limit
  tool: read
  diagnosis: When the call was rate-limited, the agents that failed repeated the call at once.
  recovery: Wait, then call the same tool again.
  tasks: 3
- trigger: rate-limit
  tool: write
  diagnosis: When the call was rate-limited, the agents that failed repeated the call at once.
  recovery: Look the record up to see whether the change was made, before you repeat it.
  tasks: 4
- trigger: stale
  tool: read
  diagnosis: When the reply was out of date, the agents that failed answered without another call.
  recovery: Call another tool that gives the same data.
  tasks: 2
- trigger: stale
  tool: read
  diagnosis: When the reply was out of date, the agents that failed answered without another call.
  recovery: Wait, then call the same tool again.
  tasks: 1
- trigger: timeout
  tool: read
  diagnosis: When the call timed out, the agents that failed repeated the call at once.
  recovery: Wait, then call the same tool again.
  tasks: 2
- trigger: timeout
  tool: write
  diagnosis: When the call timed out, the agents that failed repeated the call at once.
  recovery: Look the record up to see whether the change was made, before you repeat it.
  tasks: 2
- trigger: unavailable
  tool: read
  diagnosis: When the service failed, the agents that failed repeated the call at once.
  recovery: Wait, then call the same tool again.
  tasks: 14
- trigger: unavailable
  tool: write
  diagnosis: When the service failed, the agents that failed repeated the call at once.
  recovery: Look the record up to see whether the change was made, before you repeat it.
  tasks: 4
