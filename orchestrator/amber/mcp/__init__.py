"""Memory as MCP tools. The server acts as one enrolled agent, and offers no administration."""
