format: 1
name: Kuhn poker
about: The smallest poker there is, with one card each and room for a single bet.
players: {from: 2, to: 3}

cards:
  court: {label: playing cards, ranks: [J, Q, K, A]}

table:
  deck: {pile: court, only: card.rank != "A" or count(players) > 2, shuffled: true}
  hand: {pile: empty, per: player, seen_by: owner, label: hole card}
  chips: {counter: 0, per: player, label: winnings}
  pot: {counter: 0}
  folded: {flag: false, per: player, label: out of the hand}

setup:
  do:
    - step: Ante
      who: each player
      do:
        - {pay: 1, from: me.chips, to: pot}
    - step: Deal
      who: each player
      do:
        - {draw: 1, from: deck, to: me.hand}

flow:
  - loop: Betting
    over: players
    do:
      - step: Check or bet
        actions:
          check:
          bet:
            do:
              - {pay: 1, from: me.chips, to: pot}
              - step: Answer the bet
                who: others
                actions:
                  fold:
                    do:
                      - set: me.folded = true
                  call:
                    do:
                      - {pay: 1, from: me.chips, to: pot}
              - {stop: Betting, text: That ends the betting.}
  - branch: count(p for p in players if not p.folded) > 1
    then:
      - step: Showdown
        who: each player
        only: not me.folded
        do:
          - reveal: me.hand
  - step: Take the pot
    do:
      - {share: pot, to: me.chips, only: not me.folded, best: rank(me.hand)}

result:
  highest: me.chips
  stakes: true
