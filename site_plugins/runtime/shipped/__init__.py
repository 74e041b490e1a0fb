"""Modules that run inside Pyodide, where each is shipped under its own top-level name."""
