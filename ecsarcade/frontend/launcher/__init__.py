"""The arcade front, and the settings pages."""
