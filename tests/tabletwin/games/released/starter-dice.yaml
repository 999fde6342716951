format: 1
name: My dice race
about: Walk or run towards the finish. Running is quicker, unless you stumble.
players: {from: 2, to: 4}

# What lies on the table.
table:
  distance: {counter: 0, per: player}
  die: {dice: 1}

# What happens, from top to bottom. In a loop over the players, `me` is whose turn it is.
flow:
  - loop: Race
    each: round
    until: any(p.distance >= 15 for p in players)
    do:
      - loop: Take turns
        over: players
        do:
          - step: Walk or run
            actions:
              walk:
                do:
                  - set: me.distance += 3
              run:
                do:
                  - roll: die
                  - branch: sum(die) > 2
                    then:
                      - set: me.distance += sum(die)

result:
  highest: me.distance
