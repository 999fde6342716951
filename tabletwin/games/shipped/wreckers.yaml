format: 1
name: Wreckers
about: >
  Three beacons keep the ships off the reef, and somebody among you puts them out. Watch who stood
  where, talk it over, and lock up the wreckers before the seventh ship is lost.
players: {from: 5, to: 8, default: 6}

cards:
  roles:
    kinds:
      wrecker: {copies: 2, text: You know your accomplice. Put out the beacon where you stand.}
      lookout: {text: Each night you learn the role of somebody at your beacon.}
      villager: {copies: 5, text: Keep a beacon and watch who stands where.}
lists:
  people:
    kinds:
      watcher: {label: pawn}

table:
  coast:
    map:
      headland: {links: [green], beacon: 1}
      quay: {links: [green], beacon: 2}
      chapel: {links: [green], beacon: 3}
      green: {label: Village green}
      lock_up: {label: Lock-up, links: [green]}
    layout:
      - headland quay  chapel
      - lock_up  green .
    areas: {beacons: headland quay chapel}
  pawn: {figure: watcher, per: player, on: coast, at: green}
  box: {pile: roles, shown: false}
  deck: {pile: empty, seen_by: nobody, label: role deck, shown: false}
  role: {pile: empty, per: player, seen_by: owner, label: role card}
  doused: {flag: false, per: coast, seen_by: nobody, shown: false}
  dark: {flag: false, per: coast}
  wind: {dice: 1, seen_by: nobody, shown: false}
  wrecks: {counter: 0, max: 7}
  votes: {counter: 0, per: player, shown: false}

terms:
  free:
    is: p for p in players if p.pawn.place != lock_up
    label: free players
    text: Those who are not locked up.
  wreckers: p for p in free if wrecker in p.role

setup:
  do:
    - step: Deal the roles
      text: >
        Shuffle two wreckers, the lookout and enough villagers to make one card for each player.
        Deal them face down. The wreckers show each other their cards in secret.
      do:
        - {take: all, which: card != villager, from: box, to: deck}
        - {take: count(players) - 3, of: villager, from: box, to: deck}
        - shuffle: deck
        - {step: Deal, who: each player, do: [{draw: 1, from: deck, to: me.role}]}
        - {step: Meet, who: each player, only: wrecker in me.role, do: [{reveal: me.role, to: wreckers}]}

flow:
  - loop: Five nights
    each: round
    times: 5
    until: wrecks == 7 or is_empty(wreckers)
    as: night
    text: "Play five rounds, stopping early at seven wrecks or when both wreckers are locked up:"
    do:
      - step: Take a post
        who: free
        choose: {post: beacons}
        needs:
          that: count(p for p in others if p.pawn.place == post) < (count(free) + 2) // 3
          reason: that beacon has its share of watchers
        text: >
          In turn, each free player puts their pawn at a beacon. A beacon takes at most a third of
          the free players, rounded up.
        do: [{move: me.pawn, to: post}]
      - step: Night falls
        who: free
        only: wrecker in me.role or lookout in me.role
        secret: actor
        text: "Everyone closes their eyes, and nobody learns who does what:"
        actions:
          douse:
            label: Put out the beacon
            when: wrecker in me.role
            text: A wrecker may put out the beacon where they stand.
            do: [set: me.pawn.place.doused = true]
          lie_low:
            when: wrecker in me.role
            text: Or a wrecker may leave it burning.
          spy:
            label: Look closely
            when: lookout in me.role
            choose: {suspect: p for p in others if p.pawn.place == me.pawn.place}
            text: The lookout sees the role card of one other player at their beacon.
            do: [{reveal: suspect.role, to: me}]
      - step: Dawn
        text: >
          A die is rolled unseen for the wind: a 1 blows out the Headland’s beacon, a 2 the Quay’s and a
          3 the Chapel’s. Each beacon that is out, by wind or by hand, is marked as dark and costs
          one wreck. Nobody is told which it was.
        do:
          - roll: wind
          - loop: Look at the beacons
            over: beacons
            as: post
            do:
              - set: post.dark = post.doused or post.beacon == sum(wind)
              - set: post.doused = false
              - branch: post.dark
                then: [set: wrecks += 1, say: "The {post} was dark in night {night}, and a ship is lost."]
      - branch: wrecks < 7
        then: [subflow: meeting]
  - {step: Show the roles, who: each player, do: [reveal: me.role]}

subflows:
  meeting:
    label: The village meets
    do:
      - step: Accuse
        who: free
        at_once: true
        text: "Talk as long as you like. Then all free players vote at the same time:"
        actions:
          accuse:
            choose: {suspect: p for p in others if p in free}
            text: Give another free player one vote.
            do: [set: suspect.votes += 1]
          abstain: {text: Give no vote.}
      - step: Count the votes
        text: >
          A player who has more votes than anyone else, and at least two, is locked up for good and
          shows their role card. The other pawns go back to the village green.
        do:
          - let: accused = with_highest(p.votes for p in players)
          - {step: Go home, who: free, do: [{move: me.pawn, to: green}]}
          - branch: accused.votes >= 2 and count(p for p in players if p.votes == accused.votes) == 1
            then: [{move: accused.pawn, to: lock_up}, say: "{accused} is locked up.", reveal: accused.role]
          - {step: Clear the votes, who: each player, do: [set: me.votes = 0]}

result:
  wins: (wrecker in me.role) == (wrecks == 7)
  teams: '"wreckers" if wrecker in me.role else "village"'
  text: >
    The two wreckers win together if seven ships are wrecked. Otherwise everyone else wins, locked
    up or not.
