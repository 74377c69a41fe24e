"""Cards: one-page public summaries, with their share images and their site."""
