---
Name: Stilt Walker
Tier: 1
Type: Skulk
Difficulty: 12
Thresholds: [5, 9]
HP: 3
Stress: 3
ATK: +1
Attack: High Kick | Very Close | 1d6+2 phy
---
Name: Mirror Barker
Tier: 1
Type: Social
Difficulty: 13
Thresholds: [4, 8]
HP: 3
Stress: 4
ATK: -2
Attack: Dazzle | Close | 1d4+2 mag
Features:
  Step Right Up (Action): Mark a Stress to draw a target into Melee range.
