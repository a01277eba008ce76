format: 1

entities:
  # What a screen's texts, menu entries, letters and scores are made of.
  screen_text:
    look: {layer: 100, fixed: true}
