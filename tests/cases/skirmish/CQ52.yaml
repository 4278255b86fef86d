# CQ52: Forces are a scenario's rosters, or mirrored.
case: mirrored
armies: {red: {hugh: {type: knight, at: [10, 4]}, wat: {type: sergeant, at: [14, 4], weapon: bill}}, blue: mirror}
expect: {blue: {blue-hugh: {type: knight, at: [26, 32], leader: true}, blue-wat: {weapon: bill, at: [22, 32]}}}
