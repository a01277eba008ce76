"""Builds the stand-in for the Pyodide distribution. It needs only the standard library."""
