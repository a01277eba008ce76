"""Shapes, contacts, bounce and rigid bodies. The only package that imports pymunk."""
