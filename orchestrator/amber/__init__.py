"""Memory for AI agents that lives inside PostgreSQL and proves what happened to it."""
