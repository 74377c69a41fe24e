"""Files into memories, and memories back out."""
