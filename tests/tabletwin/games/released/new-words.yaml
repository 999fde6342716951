name: New words
about: Its own names are words that the language gained later.
players: 2
cards:
  figures: {kinds: {take: {lasts: 2, sign: x, place: 1, name: a}, cancel: {copies: 2, kind: 3}}}
  span: {ranks: [1 to 3]}
lists:
  player: {kinds: {item: , others_: }}
table:
  map: {board: {columns: 2, rows: 2}}
  group: {counter: 0, per: player}
  row: {counter: 1, per: table}
  let: {pile: figures, shuffled: true}
  tell: {pile: span}
  before: {pile: empty, per: player, seen_by: owner}
terms:
  next: row + count(tell) + count(player)
  count: count(let)
flow:
  - loop: Play
    over: players
    times: 2
    do:
      - step: Add
        choose: {space: empty(map)}
        do:
          - place: space
          - {draw: 1, from: let, to: me.before, as: campaign}
          - set: me.group += space.row + next + count + campaign.lasts + campaign.place + campaign.kind
reactions:
  - {reaction: Again, after: add, do: [{roll: 2, as: space}, set: row += space]}
result: {highest: me.group}
