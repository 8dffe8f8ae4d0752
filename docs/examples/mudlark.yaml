# yaml-language-server: $schema=../rules.schema.json
# A whole game: crews dredge a tidal river. Try it with: warledger demo --game mudlark.yaml
game:
  title: Mudlark
  edition: "1"
  words: {warband: crew, unit: hand, battle: tide}
  purse: coins
  roles:
    skipper: {cost: 30, leads: true}
    mate: {cost: 15}
    hand: {cost: 10}
  standings: [won, worth]

values:
  coins: {of: warband, opens: 120}
  grit: {of: unit, opens: 3, floor: 1, cap: 6}
  xp: {of: unit, label: XP}
  worth: {is: coins + total(cost + gear)}

report:
  salvage: {label: Salvage brought home}

kinds: [knack]

tables:
  fate:
    dice: 2d6
    rows:
      - {roll: 2-3, name: Drowned, do: [die]}
      - {roll: 4, name: Picked Clean, do: [robbed]}
      - {roll: 5, name: Marsh Cough, gives: injury, change: {grit: -1}}
      - {roll: 6-7, name: Half Drowned, do: [rest: d3]}
      - {roll: 8-12, name: Fished Out}
  mudbank:
    dice: d6
    rows:
      - {roll: 1-3, name: Only Mud}
      - {roll: 4-5, name: Old Iron, do: [gain: Boathook]}
      - {roll: 6, name: A Purse, do: [{change: {coins: 2d6}}, roll: mudbank]}

steps:
  fates:
    for: fell
    do: [{roll: fate, bonus: grit / 5}]
  learning:
    for: fought
    do:
      - change: {xp: 1 + takedowns}
      - times: xp / 4
        do:
          - change: {xp: -4, cost: 5}
          - choose:
              Tougher: [{when: grit < 6, change: {grit: 1}}]
              Handier: [condition: "knack:"]
              Promoted: [{when: hand, role: mate}]
  pay:
    do: [change: {coins: 10 * salvage + 5 * victory}]
  scavenging:
    when: not victory
    do: [roll: mudbank]
