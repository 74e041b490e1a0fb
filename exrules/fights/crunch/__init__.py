"""A fight under the Crunch: personal turns, held actions, and the interrupts that they pay for."""
