"""Hosts exported games with shared score tables. It needs the `web` extra."""
