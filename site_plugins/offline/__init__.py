"""Makes a built site installable, and usable with no network."""
