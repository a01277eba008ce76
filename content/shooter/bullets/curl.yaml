# It curves for a while, to the right or to the left.
sprites:
  curl: {file: art/curl.png, size: [10, 10], fps: 10}
entities:
  curl:
    extends: paced_shot
    look: {sprite: curl}
    steering: {turn: 34, duration: 2.2}
  counter_curl:
    extends: curl
    steering: {turn: -34}
