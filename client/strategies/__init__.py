"""Recovery strategies: help for a model whose tools fail. docs/strategies.md describes them."""
