"""Reads the file formats and notations that pictures, fonts and sounds come in."""
