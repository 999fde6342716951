format: 1
name: My game
players: 2

# What lies on the table.
table:
  points: {counter: 0, per: player}

# What happens, from top to bottom.
flow:
  - step: Take a turn
    who: each player
    actions:
      score: {do: [set: me.points += 1]}
      pass: {}

result:
  highest: me.points
