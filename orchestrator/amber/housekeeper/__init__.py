"""The housekeeper seals each tenant's log and does its upkeep. Importing this package loads little."""

from amber.housekeeper.journal import Halt, halts, last_checkpoints, suspects

__all__ = ["Halt", "halts", "last_checkpoints", "suspects"]
