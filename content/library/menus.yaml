format: 1

entities:
  # What a screen's texts, menu entries, letters and scores are made of.
  screen_text:
    look: {layer: 100, fixed: true}

  # For a screen: the medal that a level has earned, if any. `medal` is `medal_of(LEVEL)`.
  medal_badge:
    vars: {medal: 0, radius: 8}
    shape: {circle: self.radius}
    look:
      color: "['#000000', '#c87838', '#c8d0e0', '#ffd23f'][self.medal]"
      visible: self.medal > 0
      shaded: true
      outline: "#201830"
      layer: 105
      fixed: true
