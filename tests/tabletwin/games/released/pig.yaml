format: 1
name: Pig
about: Roll as often as you dare. A 1 costs you everything that you have not yet banked.
players: 2

table:
  score: {counter: 0, per: player}
  pot: {counter: 0, label: turn total}
  die: {dice: 1}

setup:
  options:
    target: {label: target score, values: {from: 1, to: 200}, default: 100}

flow:
  - loop: Take turns
    over: players
    until: any(p.score >= target for p in players)
    do:
      - loop: Push your luck
        do:
          - step: Roll or hold
            actions:
              roll:
                needs:
                  - that: me.score + pot < target
                    reason: you already have enough to win
                do:
                  - roll: die
                  - branch: sum(die) == 1
                    then:
                      - set: pot = 0
                      - end: turn
                    else:
                      - set: pot += sum(die)
              hold:
                do:
                  - set: me.score += pot
                  - set: pot = 0
                  - end: turn

result:
  highest: me.score
  estimate: me.score
