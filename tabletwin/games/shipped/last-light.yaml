format: 1
name: Last light
about: >
  The lighthouse is dark, a ship is coming in, and the drowned are climbing the rocks.
  Together, mend the lamp before the ship strikes, and keep the door from breaking.
players: {from: 1, to: 4, default: 2}

lists:
  heroes:
    kinds:
      keeper:
        label: The Keeper
        text: Knows every screw of the lamp, and mends it by 1 when she first rests in a round.
        might: 0
        wits: 2
      harpooner:
        label: The Harpooner
        text: Once a round, strikes back at whatever wounds her.
        might: 2
        wits: 0
      medium:
        label: The Medium
        text: Hears what the sea will bring next, and can send it away.
        might: 1
        wits: 1
      cook:
        label: The Cook
        text: Ladles out courage at the start of each of his turns.
        might: 1
        wits: 0

cards:
  gear:
    label: gear cards
    kinds:
      flare:
        copies: 3
        fast: true
        text: Drive off two of the drowned.
        effect: [set: drowned -= 2]
      plank:
        copies: 3
        fast: true
        text: The door gains 2 strength.
        effect: [set: door += 2]
      rum:
        copies: 3
        fast: true
        text: Every hero gains 1 health and 1 courage.
        effect:
          - step: Pass the bottle
            who: each player
            do: [set: me.health += 1, set: me.courage += 1]
      prism:
        copies: 3
        text: Add 2 to the lamp.
        effect: [set: lamp += 2]
      boathook:
        copies: 2
        text: Skill test of might, difficulty 6. If you pass, drive off four of the drowned.
        effect:
          - subflow: test
            with: {skill: me.hero.might, difficulty: 6}
          - branch: passed
            then: [set: drowned -= 4]
      foghorn:
        copies: 1
        text: Add 1 to the ship’s distance.
        effect: [set: ship += 1]
  omens:
    label: sea cards
    kinds:
      swell:
        copies: 4
        text: Two more of the drowned climb the rocks.
        effect: [set: drowned += 2]
      breaker:
        copies: 2
        text: The door loses 2 strength.
        effect: [set: door -= 2]
      squall:
        copies: 2
        text: Skill test of wits, difficulty 8. If you fail, the lamp loses 2.
        effect:
          - subflow: test
            with: {skill: me.hero.wits, difficulty: 8}
          - branch: not passed
            then: [set: lamp -= 2]
      cold_hand:
        copies: 3
        text: One more of the drowned climbs up. Skill test of might, difficulty 8. If you fail, lose 2 health.
        effect:
          - set: drowned += 1
          - subflow: test
            with: {skill: me.hero.might, difficulty: 8}
          - branch: not passed
            then: [set: me.health -= 2]
      wreckage:
        copies: 1
        text: Draw a gear card.
        effect: [{draw: 1, from: stores, to: me.hand}]

table:
  lamp: {counter: 0, min: 0, max: 16 * count(players) - 4}
  ship:
    label: ship’s distance
    counter: 7 if weather == "storm" else 8 if weather == "gale" else 10
    min: 0
  door:
    label: door’s strength
    counter: 6 + 2 * count(players)
    min: 0
    max: 6 + 2 * count(players)
  drowned:
    label: number of drowned
    counter: count(players) + 2 if weather == "storm" else count(players) if weather == "gale" else 0
    min: 0
  dice: {dice: 2}
  passed: {flag: false, label: the test is passed, shown: false}
  sea: {pile: omens, shuffled: true, refill: wake, label: sea deck}
  wake: {pile: empty, stacked: true, label: sea discards}
  stores: {pile: gear, shuffled: true, refill: used, label: gear deck}
  used: {pile: empty, stacked: true, label: gear discards}
  hand: {pile: empty, per: player, seen_by: owner}
  health: {counter: 5, per: player, min: 0, max: 5}
  courage: {counter: 1, per: player, min: 0, max: 3}

terms:
  whole: {is: 16 * count(players) - 4, label: lamp’s full strength}

setup:
  options:
    weather: {values: [breeze, gale, storm], default: gale}
    hero: {by: player, values: heroes, unique: true}
  needs:
    - that: count(players) > 1 or me.hero != cook
      reason: the Cook will not stay alone
    - that: count(players) > 1 or weather != "storm"
      reason: a storm takes at least two heroes
  do:
    - step: Deal the gear
      who: each player
      do:
        - {draw: 2, from: stores, to: me.hand}

flow:
  - loop: The night
    each: round
    until: ship == 0
    do:
      - sequence: Heroes’ phase
        do:
          - loop: The heroes act
            over: players
            do:
              - loop: Two actions
                times: 2
                do:
                  - subflow: act
      - sequence: Sea phase
        do:
          - step: The sea answers
            who: each player
            do:
              - {draw: 1, from: sea, to: wake, as: omen}
              - {resolve: omen, among: omens}
      - sequence: Attack phase
        do:
          - branch: drowned > 0
            then:
              - subflow: attack
          - step: The ship draws nearer
            do:
              - set: ship -= 1

subflows:
  act:
    label: Take an action
    do:
      - step: Choose an action
        actions:
          mend:
            label: Mend the lamp
            text: Make a skill test of wits, difficulty 8. If you pass, add 2 to the lamp.
            do:
              - subflow: test
                with: {skill: me.hero.wits, difficulty: 8}
              - branch: passed
                then: [set: lamp += 2]
          fight:
            needs: {that: drowned > 0, reason: none of the drowned are near}
            text: >
              If any of the drowned are near, make a skill test of might, difficulty 7. If you pass,
              drive off two of them. If you fail, lose 1 health.
            do:
              - subflow: test
                with: {skill: me.hero.might, difficulty: 7}
              - branch: passed
                then: [set: drowned -= 2]
                else: [set: me.health -= 1]
          play:
            label: Use gear
            choose: {card: me.hand}
            do:
              - {move: card, to: used}
              - {resolve: card, among: gear}
          search:
            label: Search the stores
            limit: once per round
            needs: {that: count(me.hand) < 4, reason: you can carry four cards at most}
            do:
              - {draw: 2, from: stores, to: me.hand}
          rest:
            do: [set: me.health += 2, set: me.courage += 1]
          listen:
            label: Listen to the sea
            when: me.hero == medium
            limit: once per round
            needs: {that: count(sea) > 1, reason: the sea deck is nearly used up}
            do:
              - set: me.courage += 2
              - {peek: 1, at: sea, as: omen}
              - step: Heed the omen
                actions:
                  leave: {label: Leave it on top}
                  banish:
                    label: Put it at the bottom
                    do:
                      - {move: omen, to: sea, at: bottom}

  test:
    label: Skill test
    with: {skill: number, difficulty: number}
    do:
      - roll: dice
      - loop: Try again
        until: sum(dice) + skill >= difficulty or me.courage == 0
        do:
          - step: Accept the roll or spend courage
            actions:
              accept:
                label: Accept failure
                do:
                  - stop: Try again
              dare:
                label: Spend 1 courage to roll again
                do:
                  - set: me.courage -= 1
                  - roll: dice
      - step: Judge the roll
        text: You pass if the dice and your skill together reach the difficulty. Otherwise you fail.
        do:
          - set: passed = sum(dice) + skill >= difficulty
          - {branch: passed, then: [say: Success.], else: [say: Failure.]}

  attack:
    label: The drowned attack
    do:
      - step: They batter the door
        do:
          - set: door -= drowned
      - window: After the attack
        ask: if able
        actions:
          play_fast:
            label: Use fast gear
            choose: {card: me.hand}
            needs: {that: card.fast, reason: this gear is not fast}
            do:
              - {move: card, to: used}
              - {resolve: card, among: gear}
      - branch: door == 0
        then:
          - say: The door gives way, and the sea comes up the stairs.
          - end: game

reactions:
  - reaction: The lamp is lit
    rises: lamp
    if: lamp == whole
    do:
      - say: The beam sweeps out, and the ship turns from the rocks.
      - end: game
  - reaction: A hero falls
    falls: health
    if: me.health == 0
    do:
      - say: The sea has taken one of you, and the rest lose heart.
      - end: game
  - reaction: The Harpooner strikes back
    falls: health
    if: me.hero == harpooner
    limit: once per round
    do: [set: drowned -= 1]
  - reaction: The Keeper tinkers
    after: rest
    if: me.hero == keeper
    limit: once per round
    do: [set: lamp += 1]
  - reaction: The Cook’s broth
    starts: turn
    if: me.hero == cook
    do:
      - step: Ladle it out
        who: each player
        do: [set: me.courage += 1]

result:
  together: lamp == whole
  text: >
    You all win as soon as the lamp reaches its full strength. You all lose if the ship’s distance
    runs out first, if an attack leaves the door with no strength, or if a hero’s health falls to 0.
  estimate: >
    4 * lamp + 2 * door - 5 * drowned + 8 * count(players) * ship
    + sum(2 * min(p.health, 4) + p.courage + 3 * count(p.hand) for p in players)
  look_ahead: round
