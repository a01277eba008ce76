"""Rules: their triggers and actions, and the functions of expressions."""
