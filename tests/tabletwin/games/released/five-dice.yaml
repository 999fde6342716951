format: 1
name: Five dice
about: Roll five dice up to three times a turn, and fill the thirteen boxes of your score sheet.
players: {from: 1, to: 6, default: 2}

table:
  dice: {dice: 5}
  sheet:
    label: score sheet
    per: player
    sheet:
      ones: {label: Ones, worth: "sum_of(dice, 1)"}
      twos: {label: Twos, worth: "sum_of(dice, 2)"}
      threes: {label: Threes, worth: "sum_of(dice, 3)"}
      fours: {label: Fours, worth: "sum_of(dice, 4)"}
      fives: {label: Fives, worth: "sum_of(dice, 5)"}
      sixes: {label: Sixes, worth: "sum_of(dice, 6)"}
      three_alike: {label: Three of a kind, worth: "sum(dice) if alike(dice, 3) else 0"}
      four_alike: {label: Four of a kind, worth: "sum(dice) if alike(dice, 4) else 0"}
      full_house: {label: Full house, worth: 25 if full_house(dice) else 0}
      small_straight: {label: Small straight, worth: "30 if straight(dice, 4) else 0"}
      large_straight: {label: Large straight, worth: "40 if straight(dice, 5) else 0"}
      five_alike: {label: Five of a kind, worth: "50 if alike(dice, 5) else 0"}
      chance: {label: Chance, worth: sum(dice)}
    bonuses:
      upper:
        label: Upper bonus
        boxes: [ones, twos, threes, fours, fives, sixes]
        at_least: 63
        worth: 35

flow:
  - loop: Fill the sheet
    each: round
    times: 13
    do:
      - loop: Take turns
        over: players
        do:
          - step: First roll
            do:
              - roll: dice
          - loop: Improve your roll
            do:
              - step: Roll again or score
                actions:
                  roll_again:
                    limit: twice per turn
                    choose:
                      kept: {some_of: dice, up_to: 4, label: dice to keep}
                    do:
                      - {roll: dice, keep: kept}
                  score:
                    choose: {box: empty(me.sheet)}
                    do:
                      - {write: box, on: me.sheet}
                      - end: turn

result:
  highest: total(me.sheet)
  estimate: total(me.sheet) + 15 * count(empty(me.sheet))
