"""HTTP: a relay for signed requests, and the client's way to reach it."""
