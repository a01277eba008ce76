# The last boss's thousands. One flat colour to a layer keeps them on the quickest drawing path.
sprites:
  seed:
    rows: |
      .##.
      ####
      ####
      .##.
entities:
  seed:
    extends: foe_shot
    shape: {circle: 1.5}
    look: {sprite: seed, tint: "#ff58a8", layer: 33}
  violet_seed: {extends: seed, look: {tint: "#b080ff", layer: 32}}
  gold_seed: {extends: seed, look: {tint: "#ffe070", layer: 31}}
  blue_seed: {extends: seed, look: {tint: "#58d8ff", layer: 34}}
