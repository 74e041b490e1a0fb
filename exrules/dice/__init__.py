"""Pools of ten-sided dice: rolled at random, read off the table, or solved exactly."""
