# What each of the two seats has of its own. Seat 2's variables end in 2.
functions:
  is_duo(): game.players > 1
  pilots(): "[1, 2] if is_duo() else [1]"
  seat_of(ship): 2 if is_a(ship, second_seat) else 1
  lives_of(pilot): game.lives2 if pilot == 2 else game.lives
  bombs_of(pilot): game.bombs2 if pilot == 2 else game.bombs
  power_of(pilot): game.power2 if pilot == 2 else game.power
  chain_of(pilot): game.chain2 if pilot == 2 else game.chain
  survivors(): "[pilot for pilot in pilots() if lives_of(pilot) > 0]"
  start_x(pilot): 20 + 120 * pilot if is_duo() else 200
  colour_of(pilot): "'#ffb060' if pilot == 2 else '#90d8ff' if is_duo() else '#ffffff'"

actions:
  award(pilot, points):
    - {if: pilot == 2, then: {add: {game.score2: points}}, else: {add: {game.score: points}}}
  set_lives(pilot, to):
    - {if: pilot == 2, then: {set: {game.lives2: to}}, else: {set: {game.lives: to}}}
  set_bombs(pilot, to):
    - {if: pilot == 2, then: {set: {game.bombs2: to}}, else: {set: {game.bombs: to}}}
  set_power(pilot, to):
    - {if: pilot == 2, then: {set: {game.power2: to}}, else: {set: {game.power: to}}}
  set_chain(pilot, to):
    - {if: pilot == 2, then: {set: {game.chain2: to}}, else: {set: {game.chain: to}}}
  # A capsule for each pilot who is still flying.
  drop(capsule_type, spot):
    - let: {many: "max(1, len(survivors()))"}
    - each: range(many)
      do: {spawn: {type: capsule_type, at: "spot + [50 * it - 25 * (many - 1), 0]"}}
