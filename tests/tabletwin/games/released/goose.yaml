name: The goose race
about: Race round the pond. Whoever you land on goes back to the start.
players: {from: 2, to: 4}

table:
  goose: {counter: 0, per: player, min: 0, max: 30, track: pond}
  die: {dice: 1}

flow:
  - loop: Race
    over: players
    as: racer
    until: any(p.goose == 30 for p in players)
    do:
      - roll: die
      - step: Waddle or rest
        actions:
          waddle:
            do:
              - set: me.goose += sum(die)
              - step: Send them home
                who: others
                only: me.goose == racer.goose
                do: [set: me.goose = 0]
          rest:

result:
  highest: me.goose
