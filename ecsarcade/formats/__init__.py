"""Reads the file formats and notations that pictures and sounds come in."""
