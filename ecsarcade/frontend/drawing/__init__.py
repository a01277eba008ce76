"""Turns a simulation into pixels. Needs no window."""
