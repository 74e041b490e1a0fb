"""Exalted Redux: one roll to an attack, defenses that are never rolled, and Essence as a pool to commit."""
