"""Builds the Python that the site ships: Pyodide, a trimmed standard library and the compiled package."""
