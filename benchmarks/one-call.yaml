version: 1
extends: support/clean
description: The lightest episode, in which a cost that grows with the run shows most.
servers: orders
tools: lookup_order
