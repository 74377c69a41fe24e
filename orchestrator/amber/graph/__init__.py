"""The memory graph and links between tenants: the query parser and the client's methods."""
