"""Where each microsecond of a frame goes: by system, by rule and by entity type."""
