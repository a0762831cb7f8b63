"""A voice satellite whose last words can be read from its state. The demo integration has none."""
