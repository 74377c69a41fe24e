"""The portable verifier: checks an Amber bundle with no database and no model."""
