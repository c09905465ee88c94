Salt Colossus:
  Tier: 3
  Type: Bruiser
  Difficulty: 17
  Thresholds:
    Major: 24
    Severe: 42
  Hit Points: 9
  Stress: 4
  ATK: "+3"
  Weapon: Pillar Swing
  Range: Close
  Damage: 3d12+4 physical
  Experience:
    Siegecraft: 2
  Features:
    Dissolving (Passive): >
      Takes extra damage from water.
