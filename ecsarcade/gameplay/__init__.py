"""The components that decide play. Each file declares one, with the system that runs it."""
