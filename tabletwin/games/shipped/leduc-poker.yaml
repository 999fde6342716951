format: 1
name: Leduc poker
about: Poker with six cards. You hold one and share one, and a pair beats any high card.
players: 2

cards:
  court: {label: playing cards, ranks: [J, Q, K], suits: [♠, ♥]}

table:
  deck: {pile: court, shuffled: true}
  shared: {pile: empty, label: shared card}
  hand: {pile: empty, per: player, seen_by: owner, label: hole card}
  chips: {counter: 0, per: player, label: winnings}
  pot: {counter: 0}
  owed: {counter: 0, label: amount to call}
  raises: {counter: 0, label: number of raises, shown: false}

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
  - loop: Two rounds of betting
    each: round
    times: 2
    as: round_number
    text: "Play two rounds. In each round:"
    do:
      - branch: round_number == 2
        text: Before the second round
        then:
          - step: Turn up the shared card
            do:
              - {draw: 1, from: deck, to: shared}
      - subflow: betting
        text: The stake is 2 in the first round, and 4 in the second.
        with: {stake: 2 if round_number == 1 else 4}
  - step: Showdown
    who: each player
    do:
      - reveal: me.hand
  - step: Take the pot
    do:
      - {share: pot, to: me.chips, best: poker_hand(me.hand + shared)}

subflows:
  betting:
    with: {stake: number}
    do:
      - set: raises = 0
      - loop: Bet in turn
        over: players
        until: raises > 0 and owed == 0
        text: "Take turns until both have checked, or a raise is called. On your turn:"
        do:
          - step: Fold, check, call or raise
            actions:
              fold:
                needs: {that: owed > 0, reason: there is no bet to answer}
                text: If there is a raise to answer, you may give up. The other player takes the pot.
                do:
                  - {share: pot, to: me.chips, among: others}
                  - end: game
              check:
                needs: {that: owed == 0, reason: there is a bet to answer}
                text: If there is no raise to answer, you may stay in for nothing.
                do:
                  - branch: me == player(2)
                    then:
                      - stop: Bet in turn
              call:
                needs: {that: owed > 0, reason: there is no bet to answer}
                text: Answer a raise by paying the amount to call into the pot.
                do:
                  - {pay: owed, from: me.chips, to: pot}
                  - set: owed = 0
              raise:
                needs: {that: raises < 2, reason: two raises a round are the most}
                text: >
                  Pay any amount to call, and the stake on top of it. The stake is then the other
                  player’s amount to call. A round has at most two raises.
                do:
                  - {pay: owed + stake, from: me.chips, to: pot}
                  - set: owed = stake
                  - set: raises += 1

result:
  highest: me.chips
  stakes: true
