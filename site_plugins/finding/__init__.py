"""Helps a player find a rule: the glossary, and the order of search results."""
