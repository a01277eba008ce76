"""The world: entities, their columns and components, and the running of rules."""
