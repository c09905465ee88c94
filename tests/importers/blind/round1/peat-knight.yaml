# for session 9
adversary:
  name: Peat Knight
  tier: 2
  role: Standard
  difficulty: 14
  thresholds: {major: 11, severe: 21}
  hit points: 5
  stress: 3
  attack:
    name: Bog-Iron Sword
    bonus: +2
    range: Melee
    damage: 2d8+3 physical
  experiences:
    - Old Oaths: +2
  features:
    - name: Preserved
      type: passive
      text: >
        The Knight doesn't need to breathe
        and can't be poisoned.
