name: Liar’s dice
about: Bid on the dice under all the cups, or call the last bid a lie.
players: {from: 2, to: 5, default: 3}

table:
  cup: {dice: 5, per: player, seen_by: owner}
  lives: {counter: 5, per: player, min: 0}
  quantity: {counter: 0, label: amount to beat}
  pips: {counter: 0, label: face to beat}
  bidder: {marker: nobody}
  starter: {marker: player(1), shown: false}

terms:
  found: {is: "sum(showing(p.cup, pips) for p in players)", label: real amount}
  in_play: {is: sum(p.lives for p in players), label: number of dice in play}

flow:
  - loop: Play rounds
    each: round
    until: count(p for p in players if p.lives > 0) == 1
    do:
      - step: Shake
        who: each player
        do:
          - {roll: me.cup, count: me.lives}
      - set: quantity = 0
      - set: bidder = nobody
      - loop: Bid
        over: players
        starting: starter
        only: me.lives > 0
        until: false
        do:
          - step: Bid or challenge
            actions:
              bid:
                choose: {amount: "numbers(1, in_play)", face: "numbers(1, 6)"}
                needs:
                  - that: amount > quantity or amount == quantity and face > pips
                    reason: a bid must beat the last
                do:
                  - set: quantity = amount
                  - set: pips = face
                  - set: bidder = me
              challenge:
                needs: {that: bidder != nobody, reason: nobody has bid yet}
                do:
                  - step: Lift the cups
                    who: each player
                    do: [reveal: me.cup]
                  - set: starter = me if found >= quantity else bidder
                  - set: starter.lives -= 1
                  - say: There are {found}, so {starter} loses a die.
                  - end: round

result:
  highest: me.lives
