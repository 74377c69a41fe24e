"""Backup, restore and purge: what the master does to a brain as a whole, from outside the gate."""
