"""Super Power Combat Crunch, by ErykTheRed: fixed initiative, held actions, Glance and Precision."""
