"""The stance combat system for 2nd edition: a speed gauge, four stances and a mote budget."""
