# Things to collect. See docs/library.md.
entities:
  collector:
    abstract: true

  collectible:
    abstract: true
    vars: {collect_sound: pickup}
    rules:
      - name: collected
        on: touch collector
        do:
          - sound: self.collect_sound
          - destroy: self

  expiring:
    abstract: true
    vars: {lasts: 8, warning: 2}
    lifetime: self.lasts
    rules:
      - name: warn
        on: after max(0, self.lasts - self.warning)
        do: {set: {self.look.blink: 0.16}}
