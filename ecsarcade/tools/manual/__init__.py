"""The JSON Schema and the reference pages, both made from the declarations that loading uses."""
