format: 1
defaults:
  vars: {players: 2}
  steps:
    - let: {left_gun: "all(gun)[0]", right_gun: "all(gun)[1]"}
      ticks: 5
scenarios:
  the guns stand on the hills, and red aims first:
    steps:
      - {hold: [left, up, p2_down], ticks: 20}
      - expect:
          - left_gun.walker.grounded and right_gun.walker.grounded
          - left_gun.angle == 70 and left_gun.power == 60
          - right_gun.power == 50
        shows: RED TO FIRE

  a turn is one shell, and the next has a new wind:
    steps:
      - {do: {set: {game.wind: 10}}, hold: fire}
      - ticks: 1
      - {hold: [fire, p2_fire], expect: count(shell) == 1}
      - until: right_gun.state == aiming
        expect: abs(game.wind) <= 9 and left_gun.state == waiting
        shows: BLUE TO FIRE
      - {hold: p2_fire, expect: first(shell).owner == right_gun}

  the wind carries a shell:
    steps:
      - do: {set: {game.wind: -5}}
        place: [{type: shell, at: [400, -200], as: shot}]
        ticks: 30
        expect: round(shot.vx) == -10

  a shell digs a crater:
    steps:
      - let: {spot: "[400, hill(400) + 20]"}
        expect: land[cell_at(land, spot)] != air
      - do: {spawn: {type: shell, at: "spot - [0, 60]"}}
        self: left_gun
        until: count(shell) + count(blast) == 0
        expect:
          - land[cell_at(land, spot)] == air
          - land[cell_at(land, spot + [0, 20])] != air

  a blast hurts less from further off, and a gun drops into its crater:
    steps:
      - place:
          - {type: blast, at: "left_gun.position - [0, 15]"}
          - {type: blast, at: "right_gun.position - [0, 45]"}
        ticks: 10
        expect: left_gun.health == 55 and right_gun.health == 85
      - place: [{type: blast, at: "right_gun.position + [0, 20]"}]
        let: {before: right_gun.y}
        ticks: 45
        expect: right_gun.y > before + 30 and right_gun.walker.grounded

  a gun that falls out of the field has lost:
    steps:
      - do: {paint: {board: land, value: air, box: [40, 1000], at: left_gun}}
        until: count(banner) == 1
        shows: BLUE WINS
      - {until: status == won}

  losing to the computer is a loss:
    vars: {players: 1}
    steps:
      - {do: {left_gun.hurt: 100}, until: status == lost}

  the computer corrects its aim:
    vars: {players: 1}
    steps:
      - do: [{set: {right_gun.trim: 0.86}}, {give_turn: right_gun}]
        until: count(shell) == 1
      - let: {first_shot: first(shell)}
        until: game.shooter == left_gun
      - let: {miss: abs(first_shot.x - left_gun.x)}
        do: {give_turn: right_gun}
        until: count(shell) == 1
      - let: {second_shot: first(shell)}
        until: not second_shot
        expect: miss > 60 and abs(second_shot.x - left_gun.x) < miss / 2
