"""Whole fights: an engine for each system, and the play, saves and screens that they share."""
