# The plain game: one life, and any two things that touch destroy each other.
sprites:
  raider: art/raider.png

entities:
  ship:
    abstract: true
    shape: {box: [32, 32]}
    rules:
      - on: touch bullet
        if: other.owner != self
        do: [{destroy: [self, other]}, {particles: fireball}, {sound: pop}]
      - on: touch ship
        do: [{destroy: self}, {particles: fireball}, {sound: pop}]

  bullet:
    tags: [hazard]
    shape: {box: [2, 5]}
    look: {color: gold, glow: 4, layer: 30}
    edges: destroy
    rules:
      - on: touch bullet
        do: [{destroy: self}, {particles: spark}]

  player:
    extends: ship
    look: {sprite: fighter, frame: 1, layer: 20}
    trail: {type: exhaust, offset: [0, 18]}
    move: {axis: both, speed: 240}
    edges: stop
    rules:
      - on: destroy
        if: count(player) == 0
        do: {end: lost}
    states:
      ready:
        rules:
          - on: hold fire
            do:
              - spawn: {type: bullet, at: [self.x, self.y - 24], velocity: [0, -200], with: {look: cyan}}
              - sound: pew
              - state: reloading
      reloading:
        rules:
          - on: after 0.3
            do: {state: ready}

  partner:
    extends: player
    tags: [second_seat]
    seat: 2
    look: {sprite: wingman}

  enemy:
    extends: ship
    tags: [hazard]
    look: {sprite: raider, layer: 10}
    edges: destroy
    rules:
      - on: spawn
        do:
          - set:
              self.velocity: ([random(0, 400), 616] - self.position) / random(5, 10)
      - on: every 0.1
        if: chance(0.2)
        do:
          - spawn: {type: bullet, at: [self.x, self.y + 24], velocity: [0, 200]}
      - on: touch bullet
        if: other.owner in all(player)
        do:
          - award: {pilot: seat_of(other.owner), points: 100}

levels:
  classic:
    background: starfield
    music: patrol
    place:
      - {type: player, at: [start_x(1), 400]}
      - {type: score_label, at: [10, 16]}
      - {type: best_label, at: [200 if is_duo() else 390, 16]}
    rules:
      - on: start
        if: is_duo()
        do:
          - spawn: {type: partner, at: [start_x(2), 400]}
          - spawn: {type: score_label2, at: [390, 16]}
      - on: every random(0.5, 2.5)
        do:
          - spawn: {type: enemy, at: ["random(0, 400)", -16]}
