"""Benchmarks. Each suite is one command: `python -m eval.<suite>`."""
