"""Fights in the stance system."""
