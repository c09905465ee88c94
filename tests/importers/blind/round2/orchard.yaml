# session 6
foes:
  - name: Windfall Wight
    tier: 2
    role: skulk
    difficulty: 14
    thresholds: [9, 18]
    hp: 5
    stress: 3
    attack:
      bonus: +2
      name: Pruning Hook
      range: very close
      damage: 2d6+4 phy
    features:
      - Rotten Step: Leaves slick ground behind it.
      - Cider Breath: Mark a Stress to make a target Vulnerable.
  - name: Wasp Steward
    tier: 2
    role: standard
    difficulty: 13
    thresholds: [8, 16]
    hp: 4
    stress: 2   # bump if too easy
    attack: {bonus: +1, name: Sting, range: melee, damage: 2d8+1 phy}
