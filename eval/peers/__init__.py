"""Other memory systems, each driven through the same workload as Amber, from an environment of its own."""
