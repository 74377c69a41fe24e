"""Faults under load. After each, every acknowledged write must be there once, and both verifiers must pass."""
