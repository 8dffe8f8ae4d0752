# yaml-language-server: $schema=../rules.schema.json
# Wyrdcry fighters who carry shards off the table earn gold for them, and may be changed for good.
game: wyrdcry

values:
  taint: {of: unit, cap: 5}

report:
  shards: {label: Shards carried off, of: unit}

conditions:
  Great Claw: {kind: mutation, change: {fight: 1}, permanent: true}
  Goat Legs: {kind: mutation, change: {move: 1}, permanent: true}

kinds: [omen]

tables:
  mutation:
    dice: 2d6
    rows:
      - {roll: 2-6, name: Bad Dreams, do: [condition: "omen:"]}
      - {roll: 7-9, name: Fever, do: [rest: 1]}
      - {roll: 10, name: Claw, do: [condition: Great Claw]}
      - {roll: 11, name: Hooves, do: [condition: Goat Legs]}
      - {roll: 12+, name: Unmade, do: [die]}

steps:
  shards:
    after: injury
    for: shards
    do:
      - change: {gold: 15 * shards}
      - times: shards
        do:
          - change: {taint: 1}
          - if: d6 <= taint
            name: taint
            do:
              - {roll: mutation, bonus: has("mutation")}
              - change: {taint: -taint}
              - stop
