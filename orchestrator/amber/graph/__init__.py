"""The graph's query language: its grammar, and the parser that turns a query into a plan."""
