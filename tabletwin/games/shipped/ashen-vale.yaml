format: 1
name: Ashen Vale
about: >
  A campaign of three nights for heroes who win or lose together. The dead walk in the vale and
  hunt you through its lanes. Light the shrines, bring the child home, and face the Warden.
players: {from: 1, to: 4, default: 2}

lists:
  heroes:
    kinds:
      knight: {sign: ♜, might: 1, range: 0, vigour: 8, text: Hits hard and takes a beating.}
      ranger: {sign: ➶, might: 0, range: 1, vigour: 6, text: Strikes from one place away.}
      witch: {sign: ☾, might: 0, range: 0, vigour: 8, text: Draws two more charms each night.}
      friar: {sign: ✚, might: 1, range: 0, vigour: 8, text: Heals the heroes at his place.}
  beasts:
    label: monsters
    kinds:
      hound: {copies: 6, sign: H, speed: 2, bite: 1, toughness: 1}
      ghoul: {copies: 8, sign: G, speed: 1, bite: 2, toughness: 2}
      warden: {sign: W, speed: 1, bite: 3, toughness: 3, text: Has 3 more toughness for each hero.}
  villagers: {kinds: {lost_child: {label: Child, sign: ☺, friendly: true}}}

cards:
  charms:
    kinds:
      salve: {copies: 4, text: Regain 3 health., effect: [set: me.health += 3]}
      fury:
        copies: 4
        text: Add 4 to your strikes this turn.
        effect: [{set: me.bonus += 4, lasts: turn}]
      flame:
        copies: 3
        text: Wound every monster at your place twice.
        effect: [{loop: Burn, over: "at(monsters, here)", as: foe, do: [set: foe.wounds += 2]}]
      mist:
        copies: 3
        text: Go up to three steps, alone.
        effect:
          - step: Slip away
            choose: {goal: "within(here, 3)"}
            text: Move your hero to any place up to three steps away.
            do: [{move: me.hero, to: goal}]
      ward: {copies: 4, text: Stops a bite that would fell you.}
  omens:
    kinds:
      howl: {copies: 3, text: A hound comes out of the Wood., effect: [{add: hound, to: wood}]}
      pack: {copies: 2, text: A hound comes out of the Marsh., effect: [{add: hound, to: marsh}]}
      grave: {copies: 2, text: A ghoul rises in the Ruins., effect: [{add: ghoul, to: ruins}]}
      tomb: {copies: 2, text: A ghoul rises in the Crypt., effect: [{add: ghoul, to: crypt}]}
      hush: {copies: 3, text: Nothing stirs.}

table:
  vale:
    map:
      inn: [square, mill]
      mill: [wood, bridge]
      square: [bridge, chapel]
      chapel: [graveyard]
      wood: [tower]
      bridge: [ruins, graveyard]
      graveyard: [marsh]
      tower: [ruins, crypt]
      ruins: [crypt, marsh]
      marsh: []
      crypt: []
    layout:
      - tower crypt  .
      - wood  ruins  marsh
      - mill  bridge graveyard
      - inn   square chapel
    areas: {shrines: chapel tower marsh}
  hero: {figure: me.calling, per: player, at: inn, text: Each player has the figure of their hero.}
  monsters: {figures: beasts, has: {wounds: 0}}
  child: {figure: lost_child}
  unlit: {flag: false, per: vale}
  lit: {flag: false, per: vale, sign: ☀}
  dawn: {counter: 0, label: rounds until dawn}
  victories: {counter: 0, label: nights won}
  defeats: {counter: 0, label: nights lost}
  saved: {flag: false, label: the vale is saved}
  health: {counter: me.calling.vigour, per: player, min: 0, max: me.calling.vigour}
  bonus: {counter: 0, per: player, label: strike bonus}
  hand: {pile: empty, per: player}
  bag: {pile: charms, shuffled: true, refill: spent, label: charm deck}
  spent: {pile: empty, stacked: true, label: spent charms}
  night: {pile: omens, shuffled: true, refill: past, label: omen deck}
  past: {pile: empty, stacked: true, label: past omens}

terms:
  here: me.hero.place
  in_reach: foe for foe in monsters if steps(here, foe.place) <= me.calling.range
  prey:
    with: {monster: figure}
    is: with_lowest(10 * steps(monster.place, p.here) + p.health for p in players)
    text: The hero who is fewest steps from it. Of several, the first with the least health.
  life_left:
    with: {foe: figure}
    is: foe.toughness + (3 * count(players) if foe.kind == warden else 0) - foe.wounds
  # These two only tell the computer how well things stand.
  nearest: {with: {place: space}, is: "min(steps(place, p.here) for p in players)"}
  to_go: >
    sum(20 + 4 * nearest(place) for place in shrines if place.unlit)
    + (0 if child.place == nobody else 10 * steps(child.place, inn) + 6 * nearest(child.place))
    + sum(6 * life_left(foe) + 3 * nearest(foe.place) for foe in monsters if foe.kind == warden)

setup:
  options:
    calling: {label: hero, by: player, values: heroes, unique: true}

flow:
  - campaign: Three nights
    scenarios: [kindling, rescue, reckoning]
    carries: [victories, defeats, hand, bonus]
    between:
      - step: Rest
        who: each player
        actions:
          train:
            label: Train for +1 strike bonus
            needs: {that: me.bonus < victories, reason: it takes a night won for each point}
            text: If your strike bonus is less than the nights won, add 1 to it.
            do: [set: me.bonus += 1]
          forage: {label: Forage for a charm, text: Draw a charm., do: [{draw: 1, from: bag, to: me.hand}]}

subflows:
  kindling:
    label: The shrines
    text: Light the shrines at the Chapel, the Tower and the Marsh before dawn.
    do:
      - step: Set the scene
        text: >
          Mark the shrines as unlit. Put a ghoul on the Tower, or two against four heroes.
          Dawn is in five rounds.
        do:
          - {loop: Put them out, over: shrines, as: shrine, do: [set: shrine.unlit = true]}
          - {loop: Guard the Tower, times: 2 if count(players) == 4 else 1, do: [{add: ghoul, to: tower}]}
          - set: dawn = 5
      - subflow: night_falls
  rescue:
    label: The lost child
    text: A child hides in the Crypt. Lead her to the Inn before dawn. She follows whoever walks from her place.
    do:
      - step: Set the scene
        text: >
          Put the child on the Crypt. Put a ghoul on the Ruins, or two against three or four heroes.
          Dawn is in four rounds.
        do:
          - {move: child, to: crypt}
          - {loop: Bar the way, times: 2 if count(players) >= 3 else 1, do: [{add: ghoul, to: ruins}]}
          - set: dawn = 4
      - subflow: night_falls
  reckoning:
    label: The Warden
    text: The Warden has left the Crypt. Slay him before dawn, and the vale is saved.
    do:
      - step: Set the scene
        text: Put the Warden on the Crypt, with a ghoul for each night lost. Dawn is in five rounds.
        do:
          - {add: warden, to: crypt}
          - {loop: Raise his guard, times: defeats, do: [{add: ghoul, to: crypt}]}
          - set: dawn = 5
      - subflow: night_falls

  night_falls:
    label: A night
    do:
      - step: Pack your charms
        who: each player
        text: Each hero draws a charm, and the Witch two more.
        do: [{draw: 3 if me.calling == witch else 1, from: bag, to: me.hand}]
      - loop: Until dawn
        each: round
        until: dawn == 0
        text: "Play rounds until dawn. In each round:"
        do:
          - loop: The heroes act
            over: players
            do:
              - loop: Actions
                times: 4 if count(players) == 1 else 3
                text: "Take three actions, or four if you are the only hero:"
                do: [subflow: act]
          - loop: The monsters hunt
            over: monsters
            as: monster
            do:
              - loop: Close in
                times: monster.speed
                text: It goes towards its prey by the shortest way, as many steps as its speed.
                do: [{move: monster, to: "step_towards(monster.place, prey(monster).here)"}]
              - branch: monster.place == prey(monster).here
                text: If it is now at the place of its prey
                then:
                  - subflow: bite
                    for: prey(monster)
                    with: {monster: monster}
                    text: It bites, and the prey loses as much health as its bite.
          - loop: Omens
            times: 2
            text: Turn up two omens, and do what each says.
            do: [{draw: 1, from: night, to: past, as: omen}, {resolve: omen, among: omens}]
          - {set: dawn -= 1, text: Dawn is one round nearer.}
      - step: Dawn
        text: If dawn comes first, the night is lost.
        do: [say: Dawn comes too soon. This night is lost., set: defeats += 1]

  act:
    label: Take an action
    do:
      - step: Choose an action
        actions:
          walk:
            choose: {goal: neighbours(here)}
            text: Move your hero to a linked place. If the child is at your place, she comes along.
            do:
              - {branch: child.place == here, then: [{move: child, to: goal}]}
              - {move: me.hero, to: goal}
          strike:
            choose: {foe: in_reach}
            needs: {that: not is_empty(in_reach), reason: no monster is in reach}
            text: >
              Pick a monster no more steps away than your range. Roll a die, and add your might and
              your strike bonus. With 3 or more you wound it once, and with 6 or more twice.
            do:
              - {roll: 6, as: die}
              - set: foe.wounds += min((die + me.calling.might + me.bonus) // 3, 2)
          light:
            label: Light the shrine
            when: here.unlit
            needs: {that: "is_empty(at(monsters, here))", reason: a monster is here}
            text: Light the unlit shrine at your place, if no monster is there.
            do: [set: here.unlit = false, set: here.lit = true]
          use:
            label: Use a charm
            choose: {charm: me.hand}
            needs:
              - {that: not is_empty(me.hand), reason: you have none}
              - {that: charm != ward, reason: a ward works by itself}
            text: Spend one of your charms, and do what it says.
            do: [{move: charm, to: spent}, {resolve: charm, among: charms}]
          hold: {label: End your turn, text: Give up the actions that you have left., do: [end: turn]}

  bite:
    with: {monster: figure}
    do: [say: "{monster} bites {me} for {monster.bite}.", set: me.health -= monster.bite]

reactions:
  - reaction: A ward flares
    before: bite
    if: ward in me.hand and me.health <= monster.bite
    text: Before a bite that would fell you, spend a ward if you have one. The bite does not happen.
    do: [{take: 1, of: ward, from: me.hand, to: spent}, cancel: bite]
  - reaction: A monster is slain
    rises: wounds
    as: foe
    if: life_left(foe) <= 0
    text: A monster with as many wounds as its toughness leaves the map. If it is the Warden, you win.
    do:
      - remove: foe
      - {branch: foe.kind == warden, then: [set: saved = true, end: game]}
  - reaction: A hero falls
    falls: health
    if: me.health == 0
    text: When a hero’s health falls to 0, the night is lost at once.
    do: [say: "{me} falls. This night is lost.", set: defeats += 1, end: game]
  - reaction: The last shrine is lit
    after: light
    if: not any(shrine.unlit for shrine in shrines)
    text: When all three shrines are lit, the night is won at once.
    do: [say: This night is won., set: victories += 1, end: game]
  - reaction: The child is home
    after: walk
    if: child.place == inn
    text: When the child reaches the Inn, the night is won at once.
    do: [say: This night is won., set: victories += 1, end: game]
  - reaction: The Friar’s blessing
    ends: turn
    if: me.calling == friar
    text: As the Friar’s turn ends, each hero at his place regains 1 health.
    do:
      - let: blessed = here
      - {step: Bless, who: each player, only: here == blessed, do: [set: me.health += 1]}

result:
  together: saved
  text: >
    You win together if you slay the Warden on the third night. Losing an earlier night does not
    end the campaign, but it makes the last one harder.
  look_ahead: round
  estimate: >
    200 * (victories - defeats) - to_go
    + sum(8 * min(p.health, 3) + 2 * p.health + 4 * count(p.hand) + 15 * p.bonus for p in players)
    - sum(3 * foe.bite + 3 * life_left(foe) for foe in monsters)
