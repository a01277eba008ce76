vars:
  speed: 2.5
entities:
  공:
    gravity: 100
