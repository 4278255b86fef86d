# BQ38: Artillery cannot charge or strike, even with the General.
case: no charge
armies:
  red: {us: {type: artillery, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 7]}}
orders: {units: {us: charge foe}}
refused: BQ38
---
case: no blow
armies:
  red: {us: {type: artillery, at: [10, 4], fights: foe}, general: {with: us}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
expect: {blue: {foe: {stamina: ~}}}
