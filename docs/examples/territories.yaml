# yaml-language-server: $schema=../rules.schema.json
# Territories for Wyrdcry. Put one at stake in a report, and the winner takes it.
game: wyrdcry

rules:
  standings: [dominion, won]

values:
  dominion: {is: favour + 3 * assets}

assets:
  Old Mill:
    text: The wheel still turns.
    do: [change: {gold: d6 * 10}]
  Toll Bridge:
    text: Everybody has to cross.
    do: [change: {gold: 10 * assets}]
  Hospice:
    text: The sisters take in one patient at a time.
    do:
      - pick: has("Crippled Leg")
        do:
          - {if: d6 >= 5, do: [cure: Crippled Leg]}
  Smugglers' Den:
    do:
      - choose:
          Goods: [{gain: Contraband, count: d3}]
          Friends:
            - {when: gold >= 30, change: {gold: -30, favour: 1}}

steps:
  underdog:
    when: enemy(assets) - own(assets) >= 2
    do: [change: {gold: 20}]
