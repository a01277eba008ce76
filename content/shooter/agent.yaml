# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    albatross, anvil, turret, corolla, open_corolla, curl, counter_curl, missile, needle, orb,
    pellet, seed, violet_seed, gold_seed, blue_seed, bullet, player, enemy, courier, cruiser,
    dart, swooping_dart, gunship, hornet, lancer, manta, mine, pinwheel, wasp, fighter, core,
    scoop, bolt, lance, seeker, spare_ships, spare_bombs, power_pips, power_slots, boss_frame,
    boss_bar, alarm_band, medal, power_capsule, bomb_capsule, life_capsule
  ]
