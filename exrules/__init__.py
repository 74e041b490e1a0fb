"""Five fan house-rule texts for the tabletop game Exalted, made executable."""
