# C55: A glaive or bill is two-handed.
case: with either, a 3 is serious
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: glaive}, them: {type: sergeant, at: [20, 10], weapon: bill}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}, other: {type: priest, at: [20, 11], acted: true}}
orders: {plans: {all: fight}}
dice: [1, 6, 2, 3, 1, 6, 2, 3]
expect: {blue: {foe: {wound: serious}, other: {wound: serious}}}
