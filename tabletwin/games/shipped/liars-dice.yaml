format: 1
name: Liar’s dice
about: Bid on the dice under all the cups while you see only your own, or call the last bid a lie.
players: {from: 2, to: 6, default: 2}

table:
  cup: {dice: dice, per: player, seen_by: owner}
  held: {counter: dice, per: player, label: dice left}
  amount_bid: {counter: 0}
  face_bid: {counter: 0}
  bidder: {marker: nobody}
  opener: {marker: player(1)}

terms:
  in_play: {is: sum(p.held for p in players), label: number of dice in play}
  real_amount:
    is: count(die for p in players for die in p.cup if die == face_bid or die == 6)
    text: How many dice under all the cups show the face that was bid, or a 6. Sixes are wild.

setup:
  options:
    dice: {label: number of dice, values: {from: 1, to: 5}, default: 5}
    length: {values: [one round, to the last die]}

flow:
  - loop: Play rounds
    each: round
    until: count(p for p in players if p.held > 0) == 1
    text: "Play one round or, if you agreed to, until only one player has dice. In each round:"
    do:
      - step: Shake the cups
        who: each player
        text: Everyone rolls their dice under their cup, and looks at them. No bid stands yet.
        do:
          - {roll: me.cup, count: me.held}
          - set: amount_bid = 0
          - set: face_bid = 0
          - set: bidder = nobody
      - loop: Bidding
        over: players
        starting: opener
        only: me.held > 0
        until: false
        text: "Starting with the opener, the players who have dice take turns. On your turn:"
        do:
          - step: Bid or call
            actions:
              bid:
                when: amount_bid < in_play or face_bid < 6
                choose: {amount: "numbers(max(amount_bid, 1), in_play)", face: "numbers(1, 6)"}
                needs:
                  that: amount > amount_bid or face > face_bid
                  reason: a bid must beat the last
                text: >
                  Name an amount and a face, such as three 4s: you claim that at least so many dice
                  under all the cups show that face or a 6. You must bid a higher amount than the
                  last bid, or the same amount of a higher face.
                do: [set: amount_bid = amount, set: face_bid = face, set: bidder = me]
              call:
                label: Call it a lie
                needs: {that: bidder != nobody, reason: nobody has bid yet}
                text: >
                  Once there is a bid, have all cups lifted. If the real amount is at least the
                  amount bid, the bidder wins the round and you lose it; otherwise you win it and
                  the bidder loses it. The loser gives up a die, and is the next opener.
                do:
                  - {step: Lift the cups, who: each player, only: me.held > 0, do: [reveal: me.cup]}
                  - set: opener = me if real_amount >= amount_bid else bidder
                  - say: "With the sixes, {real_amount} of the dice show a {face_bid}: {opener} loses."
                  - set: opener.held -= 1
                  - branch: length == "one round"
                    then: [win: bidder if opener == me else me]
                  - end: round

result:
  wins: me.held > 0
  text: >
    In a game of one round, whoever is right about the last bid wins. In a game to the last die,
    the last player with any dice wins.
