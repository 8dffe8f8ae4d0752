# Mordheim, in the words of docs/own-rules.md. A `then` names one of the procedures beside this file.

conditions:
  Straggler: {kind: find, of: warband, permanent: true, text: A spare die in the next exploration.}
  Blessed Weapon: {kind: find, of: warband, permanent: true}
  Grave Robbers: {kind: find, of: warband, permanent: true, text: Until they next fight Witch Hunters or Sisters.}
  Catacombs: {kind: find, of: warband, permanent: true, text: Until the next battle.}
  Entrance to the Catacombs: {kind: find, of: warband, permanent: true, text: A reroll in each exploration.}
  Notebook: {kind: find, permanent: true}
  Training Manual: {kind: find, permanent: true, text: The maximum of WS is 1 higher.}
  Bitter Enmity: {kind: trait, permanent: true}
  Streetwise: {kind: skill, permanent: true, text: Adds 2 when seeking a rare item.}
  Wyrdstone Hunter: {kind: skill, permanent: true, text: A reroll when exploring.}

tables:
  # A change is for recruits of the types under `options`. The amount is added to the opening gold.
  factions:
    label: Factions
    rows:
      - {roll: 1, name: Reikland, options: [Marksman], then: trains, change: {bs: 1}}
      - {roll: 2, name: Middenheim, options: [Mercenary Captain, Champion], then: trains, change: {s: 1}}
      - {roll: 3, name: Marienburg, amount: 100}

  # Step 1
  injury:
    label: Serious injury
    dice: d66
    rows:
      - {roll: 11-15, name: Dead, then: dies}
      - roll: 16-21
        name: Multiple Injuries
        do: [{times: d6, name: multiple-injuries, do: [{roll: injury, reroll: "11-21, 61"}]}]
      - {roll: 22, name: Leg Wound, gives: injury, change: {m: -1}}
      - {roll: 23, name: Arm Wound, do: [roll: arm-wound]}
      - {roll: 24, name: Madness, do: [roll: madness]}
      - {roll: 25, name: Smashed Leg, do: [roll: smashed-leg]}
      - {roll: 26, name: Chest Wound, gives: injury, change: {t: -1}}
      - {roll: 31, name: Blinded in One Eye, gives: injury, change: {bs: -1}, then: blinded, text: A second one ends the hero's days in the warband.}
      - {roll: 32, name: Old Battle Wound, gives: injury, permanent: true, text: Tested at the table. Report the hero absent if it fails.}
      - {roll: 33, name: Nervous Condition, gives: injury, change: {i: -1}}
      - {roll: 34, name: Hand Injury, gives: injury, change: {ws: -1}}
      - {roll: 35, name: Deep Wound, do: [rest: d3]}
      - {roll: 36, name: Robbed, do: [robbed]}
      - {roll: 41-55, name: Full Recovery}
      - {roll: 56, name: Bitter Enmity, then: hates}
      - {roll: 61, name: Captured, then: captured}
      - {roll: 62-63, name: Hardened, gives: trait, permanent: true}
      - {roll: 64, name: Horrible Scars, gives: trait, permanent: true}
      - {roll: 65, name: Sold to the Pits, then: duel}
      - {roll: 66, name: Survives Against the Odds, do: [change: {xp: 1}]}
  arm-wound:
    label: Arm Wound
    dice: d6
    rows:
      - {roll: 1, name: Arm Wound, gives: injury, permanent: true}
      - {roll: 2-6, name: It heals, do: [rest: 1]}
  madness:
    label: Madness
    dice: d6
    rows:
      - {roll: 1-3, name: Stupidity, gives: injury, permanent: true, do: [cure: Frenzy]}
      - {roll: 4-6, name: Frenzy, gives: injury, permanent: true, do: [cure: Stupidity]}
  smashed-leg:
    label: Smashed Leg
    dice: d6
    rows:
      - {roll: 1, name: Smashed Leg, gives: injury, permanent: true}
      - {roll: 2-6, name: It heals, do: [rest: 1]}
  bitter-enmity:
    label: Bitter Enmity
    dice: d6
    rows:
      - {roll: 1-3, name: The hero who did it, then: victor, text: The enemy leader if no hero did.}
      - {roll: 4, name: The enemy leader, then: leader}
      - {roll: 5, name: The whole warband, then: warband}
      - {roll: 6, name: Its whole faction, then: faction}
  duel:  # the players fight it out: the first row is for a win, and the second for a loss
    label: Pit fight
    rows:
      - {roll: 1, name: Won in the pits, do: [change: {gold: 50}, change: {xp: 2}]}
      - {roll: 2, name: Lost in the pits, then: disarmed, do: [{roll: injury, reroll: 36-66}]}

  # Step 2
  underdog:  # by the deficit in rating; the amount is each one's experience
    label: Underdog's bonus
    rows:
      - {roll: 0-50, name: A fair fight}
      - {roll: 51-75, name: 51 to 75 behind, amount: 1}
      - {roll: 76-100, name: 76 to 100 behind, amount: 2}
      - {roll: 101-150, name: 101 to 150 behind, amount: 3}
      - {roll: 151-300, name: 151 to 300 behind, amount: 4}
      - {roll: 301+, name: Over 300 behind, amount: 5}
  hero_levels:
    label: Experience for a hero's advances
    sparse: true
    rows:
      - {roll: 2, name: Advance 1}
      - {roll: 4, name: Advance 2}
      - {roll: 6, name: Advance 3}
      - {roll: 8, name: Advance 4}
      - {roll: 11, name: Advance 5}
      - {roll: 14, name: Advance 6}
      - {roll: 17, name: Advance 7}
      - {roll: 20, name: Advance 8}
      - {roll: 24, name: Advance 9}
      - {roll: 28, name: Advance 10}
      - {roll: 32, name: Advance 11}
      - {roll: 36, name: Advance 12}
      - {roll: 41, name: Advance 13}
      - {roll: 46, name: Advance 14}
      - {roll: 51, name: Advance 15}
      - {roll: 57, name: Advance 16}
      - {roll: 63, name: Advance 17}
      - {roll: 69, name: Advance 18}
      - {roll: 76, name: Advance 19}
      - {roll: 83, name: Advance 20}
      - {roll: 90, name: Advance 21}
  group_levels:  # also for hired swords; experience stops at the last
    label: Experience for a group's advances
    sparse: true
    rows:
      - {roll: 2, name: Advance 1}
      - {roll: 5, name: Advance 2}
      - {roll: 9, name: Advance 3}
      - {roll: 14, name: Advance 4}
  advance:
    label: Hero's advance
    dice: 2d6
    rows:
      - {roll: 2-5, name: New skill, then: skill}
      - {roll: 6, name: Strength or Attacks, then: either, options: [s, a]}
      - {roll: 7, name: Weapon Skill or Ballistic Skill, then: choice, options: [ws, bs]}
      - {roll: 8, name: Initiative or Leadership, then: either, options: [i, ld]}
      - {roll: 9, name: Wounds or Toughness, then: either, options: [w, t]}
      - {roll: 10-12, name: New skill, then: skill}
  group_advance:
    label: Group's advance
    dice: 2d6
    rows:
      - {roll: 2-4, name: Initiative, then: choice, options: [i]}
      - {roll: 5, name: Strength, then: choice, options: [s]}
      - {roll: 6-7, name: Weapon Skill or Ballistic Skill, then: choice, options: [ws, bs]}
      - {roll: 8, name: Attacks, then: choice, options: [a]}
      - {roll: 9, name: Leadership, then: choice, options: [ld]}
      - {roll: 10-12, name: Talent, then: talent, text: One model becomes a hero.}
  maxima:  # a row is named for a race's tag, and its changes are the highest numbers
    label: Maxima by race
    rows:
      - {roll: 1, name: human, change: {m: 4, ws: 6, bs: 6, s: 4, t: 4, w: 3, i: 6, a: 4, ld: 9}}
      - {roll: 2, name: elf, change: {m: 5, ws: 7, bs: 7, s: 4, t: 4, w: 3, i: 9, a: 4, ld: 10}}
      - {roll: 3, name: dwarf, change: {m: 3, ws: 7, bs: 6, s: 4, t: 5, w: 3, i: 5, a: 4, ld: 10}}
      - {roll: 4, name: ogre, change: {m: 6, ws: 6, bs: 5, s: 5, t: 5, w: 5, i: 6, a: 5, ld: 9}}
      - {roll: 5, name: halfling, change: {m: 4, ws: 5, bs: 7, s: 3, t: 3, w: 3, i: 9, a: 4, ld: 10}}
      - {roll: 6, name: beastman, change: {m: 4, ws: 7, bs: 6, s: 4, t: 5, w: 4, i: 6, a: 4, ld: 9}}
      - {roll: 7, name: possessed, change: {m: 6, ws: 8, bs: 0, s: 6, t: 6, w: 4, i: 7, a: 5, ld: 10}}
      - {roll: 8, name: vampire, change: {m: 6, ws: 8, bs: 6, s: 7, t: 6, w: 4, i: 9, a: 4, ld: 10}}
      - {roll: 9, name: skaven, change: {m: 6, ws: 6, bs: 6, s: 4, t: 4, w: 3, i: 7, a: 4, ld: 7}}
      - {roll: 10, name: ghoul, change: {m: 5, ws: 5, bs: 2, s: 4, t: 5, w: 3, i: 5, a: 5, ld: 7}}

  # Step 3
  shards:  # by the total of the kept dice
    label: Shards found
    rows:
      - {roll: 1-5, name: 1 shard, amount: 1}
      - {roll: 6-11, name: 2 shards, amount: 2}
      - {roll: 12-17, name: 3 shards, amount: 3}
      - {roll: 18-24, name: 4 shards, amount: 4}
      - {roll: 25-30, name: 5 shards, amount: 5}
      - {roll: 31-35, name: 6 shards, amount: 6}
      - {roll: 36+, name: 7 shards, amount: 7}
  # A roll is the like faces in a row. A Zombie, a Prisoner and a Hired Sword join the warband, and not its stash.
  location:
    label: Location
    sparse: true
    rows:
      - roll: 11
        name: Well
        do:
          - pick: hero and not resting and not captive
            name: hero
            do: [{if: "d6 <= min(t, 5)", name: well, do: [change: {wyrdstone: 1}], else: [rest: 1]}]
      - {roll: 22, name: Shop, do: [{roll: shop, name: gold}]}
      - {roll: 33, name: Corpse, do: [roll: corpse]}
      - roll: 44
        name: Straggler
        do:
          - {when: has("Skaven"), change: {gold: 2d6}}
          - {when: has("Possessed"), each: leader, do: [change: {xp: 1}]}
          - {when: has("Undead"), gain: Zombie}
          - {when: not (has("Skaven") or has("Possessed") or has("Undead")), condition: Straggler}
      - {roll: 55, name: Overturned Cart, do: [roll: overturned-cart]}
      - {roll: 66, name: Ruined Hovels, do: [change: {gold: d6}]}
      - roll: 111
        name: Tavern
        do:
          - if: has("Undead") or has("Devout")
            do: [change: {gold: 4d6}]
            else: [{if: 2d6 <= total(leader * ld), name: tavern, do: [change: {gold: 4d6}], else: [change: {gold: d6}]}]
      - {roll: 222, name: Smithy, do: [roll: smithy]}
      - roll: 333
        name: Prisoners
        do:
          - when: has("Possessed")
            times: d3
            name: xp
            do: [{pick: hero and not resting and not captive, name: hero, do: [change: {xp: 1}]}]
          - {when: has("Undead"), gain: Zombie, count: d3}
          - {when: has("Skaven"), change: {gold: 3d6}}
          - {when: not (has("Skaven") or has("Possessed") or has("Undead")), do: [change: {gold: 2d6}, gain: Prisoner]}
      - {roll: 444, name: Fletcher, do: [roll: fletcher]}
      - {roll: 555, name: Market Hall, do: [change: {gold: 2d6}]}
      - {roll: 666, name: Returning a Favour, do: [gain: Hired Sword]}
      - {roll: 1111, name: Gunsmith, do: [roll: gunsmith]}
      - {roll: 2222, name: Shrine, do: [change: {gold: 3d6}, {when: has("Devout"), condition: Blessed Weapon}]}
      - {roll: 3333, name: Townhouse, do: [change: {gold: 3d6}]}
      - {roll: 4444, name: Armourer, do: [roll: armourer]}
      - roll: 5555
        name: Graveyard
        do:
          - when: has("Devout")
            times: d6
            name: xp
            do: [{pick: hero and not resting and not captive, name: hero, do: [change: {xp: 1}]}]
          - when: not has("Devout")
            name: loot
            choose: {"yes": [change: {gold: d6 * 10}, condition: Grave Robbers], "no": []}
      - {roll: 6666, name: Catacombs, do: [condition: Catacombs]}
      - {roll: 11111, name: Moneylender's House, do: [change: {gold: d6 * 10}]}
      - roll: 22222
        name: Alchemist's Laboratory
        do: [change: {gold: 3d6}, {pick: hero and not resting and not captive, name: hero, do: [condition: Notebook]}]
      - {roll: 33333, name: Jewelsmith, do: [roll: jewelsmith]}
      - {roll: 44444, name: Merchant's House, then: merchant, amount: 5, text: 2d6 × 5 gold. A double is a Freetrader Symbol instead.}
      - roll: 55555
        name: Shattered Building
        do: [change: {wyrdstone: d3}, {if: 2d6 <= total(leader * ld), name: shattered-building, do: [gain: Wardog]}]
      - {roll: 66666, name: Entrance to the Catacombs, do: [condition: Entrance to the Catacombs]}
      - roll: 111111
        name: The Pit
        do: [{pick: hero and not resting and not captive, name: hero, do: [roll: the-pit], else: [do: []]}]
      - {roll: 222222, name: Hidden Treasure, do: [change: {gold: 5d6 * 5}, roll: hidden-treasure]}
      - {roll: 333333, name: Dwarf Smithy, do: [roll: dwarf-smithy]}
      - roll: 444444
        name: Slaughtered Warband
        do: [change: {gold: 3d6 * 5}, {gain: Dagger, count: d6}, roll: slaughtered-warband]
      - roll: 555555
        name: Fighting Arena
        do:
          - pick: hero and not resting and not captive
            name: hero
            do: [condition: Training Manual]
            else: [change: {gold: 100}]
      - {roll: 666666, name: Noble's Villa, do: [roll: nobles-villa]}
  shop:
    label: Shop
    dice: d6
    rows:
      - {roll: 1, name: A coin and a charm, do: [change: {gold: rolled}, gain: Lucky Charm]}
      - {roll: 2-6, name: Coins, do: [change: {gold: rolled}]}
  corpse:
    label: Corpse
    dice: d6
    rows:
      - {roll: 1-2, name: Coins, do: [change: {gold: d6}]}
      - {roll: 3, name: Dagger, do: [gain: Dagger]}
      - {roll: 4, name: Axe, do: [gain: Axe]}
      - {roll: 5, name: Sword, do: [gain: Sword]}
      - {roll: 6, name: Light Armour, do: [gain: Light Armour]}
  overturned-cart:
    label: Overturned Cart
    dice: d6
    rows:
      - {roll: 1-2, name: Mordheim Map, do: [gain: Mordheim Map]}
      - {roll: 3-4, name: Coins, do: [change: {gold: 2d6}]}
      - {roll: 5-6, name: Jewelled blades, do: [gain: Jewelled Sword, gain: Jewelled Dagger]}
  smithy:
    label: Smithy
    dice: d6
    rows:
      - {roll: 1, name: Sword, do: [gain: Sword]}
      - {roll: 2, name: Double-handed Weapon, do: [gain: Double-handed Weapon]}
      - {roll: 3, name: Flail, do: [gain: Flail]}
      - {roll: 4, name: Halberds, do: [{gain: Halberd, count: d3}]}
      - {roll: 5, name: Lance, do: [gain: Lance]}
      - {roll: 6, name: Coins, do: [change: {gold: 2d6}]}
  fletcher:
    label: Fletcher
    dice: d6
    rows:
      - {roll: 1-2, name: Short Bows, do: [{gain: Short Bow, count: d3}]}
      - {roll: 3, name: Bows, do: [{gain: Bow, count: d3}]}
      - {roll: 4, name: Long Bows, do: [{gain: Long Bow, count: d3}]}
      - {roll: 5, name: Hunting Arrows, do: [gain: Hunting Arrows]}
      - {roll: 6, name: Crossbows, do: [{gain: Crossbow, count: d3}]}
  gunsmith:
    label: Gunsmith
    dice: d6
    rows:
      - {roll: 1, name: Blunderbuss, do: [gain: Blunderbuss]}
      - {roll: 2, name: Brace of Pistols, do: [gain: Brace of Pistols]}
      - {roll: 3, name: Brace of Duelling Pistols, do: [gain: Brace of Duelling Pistols]}
      - {roll: 4, name: Handguns, do: [{gain: Handgun, count: d3}]}
      - {roll: 5, name: Superior Blackpowder, do: [{gain: Superior Blackpowder, count: d3}]}
      - {roll: 6, name: Hochland Long Rifle, do: [gain: Hochland Long Rifle]}
  armourer:
    label: Armourer
    dice: d6
    rows:
      - {roll: 1-2, name: Shields, do: [{gain: Shield, count: d3}]}
      - {roll: 3, name: Helmets, do: [{gain: Helmet, count: d3}]}
      - {roll: 4, name: Light Armour, do: [{gain: Light Armour, count: d3}]}
      - {roll: 5, name: Heavy Armour, do: [{gain: Heavy Armour, count: d3}]}
      - {roll: 6, name: Ithilmar Armour, do: [gain: Ithilmar Armour]}
  jewelsmith:  # the Jewel sells for the amount, or where it is `appraised` for a d6 times that
    label: Jewelsmith
    dice: d6
    rows:
      - {roll: 1-2, name: A Jewel worth d6 × 5, then: appraised, amount: 5}
      - {roll: 3-4, name: A Jewel worth 20, then: jewel, amount: 20}
      - {roll: 5, name: A Jewel worth 50, then: jewel, amount: 50}
      - {roll: 6, name: A Jewel worth d6 × 15, then: appraised, amount: 15}
  the-pit:
    label: The Pit
    dice: d6
    rows:
      - {roll: 1, name: Lost in the Pit, do: [die]}
      - {roll: 2-6, name: Back from the Pit, do: [change: {wyrdstone: d6 + 1}]}
  hidden-treasure:  # a die for each row, which is found on the amount or more
    label: Hidden Treasure
    rows:
      - {roll: 1, name: Shards, amount: 4, do: [change: {wyrdstone: d3}]}
      - {roll: 2, name: Gems, amount: 4, do: [{gain: Gem, count: d3}]}
      - {roll: 3, name: Holy Relic, amount: 5, do: [gain: Holy Relic]}
      - {roll: 4, name: Heavy Armour, amount: 5, do: [gain: Heavy Armour]}
      - {roll: 5, name: Elven Cloak, amount: 5, do: [gain: Elven Cloak]}
      - {roll: 6, name: Holy Tome, amount: 5, do: [gain: Holy Tome]}
      - {roll: 7, name: Artefact, amount: 5, do: [roll: artefact]}
  dwarf-smithy:
    label: Dwarf Smithy
    dice: d6
    rows:
      - {roll: 1, name: Double-handed Weapons, do: [{gain: Double-handed Weapon, count: d3}]}
      - {roll: 2, name: Heavy Armour, do: [{gain: Heavy Armour, count: d3}]}
      - {roll: 3, name: Gromril Axe, do: [gain: Gromril Axe]}
      - {roll: 4, name: Gromril Hammer, do: [gain: Gromril Hammer]}
      - {roll: 5, name: Gromril Double-handed Weapon, do: [gain: Gromril Double-handed Weapon]}
      - {roll: 6, name: Gromril Armour, do: [gain: Gromril Armour]}
  slaughtered-warband:  # as for the Hidden Treasure
    label: Slaughtered Warband
    rows:
      - {roll: 1, name: Shields, amount: 2, do: [{gain: Shield, count: d3}]}
      - {roll: 2, name: Helmets, amount: 2, do: [{gain: Helmet, count: d3}]}
      - {roll: 3, name: Swords, amount: 3, do: [{gain: Sword, count: d3}]}
      - {roll: 4, name: Light Armour, amount: 4, do: [{gain: Light Armour, count: d3}]}
      - {roll: 5, name: Mordheim Map, amount: 4, do: [gain: Mordheim Map]}
      - {roll: 6, name: Bows, amount: 4, do: [{gain: Bow, count: d3}]}
      - {roll: 7, name: Heavy Armour, amount: 5, do: [gain: Heavy Armour]}
      - {roll: 8, name: Halberds, amount: 5, do: [{gain: Halberd, count: d3}]}
  nobles-villa:
    label: Noble's Villa
    dice: d6
    rows:
      - {roll: 1-2, name: Coins, do: [change: {gold: d6 * 10}]}
      - {roll: 3-4, name: Crimson Shade, do: [{gain: Crimson Shade, count: d6}]}
      - {roll: 5-6, name: Artefact, do: [roll: artefact]}
  artefact:  # the item of the row's name, once in a campaign
    label: Artefact
    dice: d6
    rows:
      - {roll: 1, name: Boots of Pieter}
      - {roll: 2, name: Misericordia}
      - {roll: 3, name: Att'la's Plate Mail}
      - {roll: 4, name: Bow of Seeking}
      - {roll: 5, name: Executioner's Hood}
      - {roll: 6, name: All-seeing Eye, text: A spare die when its bearer explores.}
  map:  # the amount is the rerolls in the next exploration
    label: Mordheim Map
    dice: d6
    rows:
      - {roll: 1, name: No rerolls}
      - {roll: 2-3, name: One reroll, amount: 1}
      - {roll: 4, name: No rerolls}
      - {roll: 5, name: Three rerolls, amount: 3}
      - {roll: 6, name: Master Map, then: master, text: A reroll whenever its bearer explores.}

  # Step 4. A roll is 100 times the shards that are sold, and the warband's models on top.
  wyrdstone:
    label: Gold for wyrdstone
    rows:
      - {roll: 100-103, name: 1 shard and 1-3 models, amount: 45}
      - {roll: 104-106, name: 1 shard and 4-6 models, amount: 40}
      - {roll: 107-109, name: 1 shard and 7-9 models, amount: 35}
      - {roll: 110-112, name: 1 shard and 10-12 models, amount: 30}
      - {roll: 113-115, name: 1 shard and 13-15 models, amount: 30}
      - {roll: 116-199, name: 1 shard and 16+ models, amount: 25}
      - {roll: 200-203, name: 2 shards and 1-3 models, amount: 60}
      - {roll: 204-206, name: 2 shards and 4-6 models, amount: 55}
      - {roll: 207-209, name: 2 shards and 7-9 models, amount: 50}
      - {roll: 210-212, name: 2 shards and 10-12 models, amount: 45}
      - {roll: 213-215, name: 2 shards and 13-15 models, amount: 40}
      - {roll: 216-299, name: 2 shards and 16+ models, amount: 35}
      - {roll: 300-303, name: 3 shards and 1-3 models, amount: 75}
      - {roll: 304-306, name: 3 shards and 4-6 models, amount: 70}
      - {roll: 307-309, name: 3 shards and 7-9 models, amount: 65}
      - {roll: 310-312, name: 3 shards and 10-12 models, amount: 60}
      - {roll: 313-315, name: 3 shards and 13-15 models, amount: 55}
      - {roll: 316-399, name: 3 shards and 16+ models, amount: 50}
      - {roll: 400-403, name: 4 shards and 1-3 models, amount: 90}
      - {roll: 404-406, name: 4 shards and 4-6 models, amount: 80}
      - {roll: 407-409, name: 4 shards and 7-9 models, amount: 70}
      - {roll: 410-412, name: 4 shards and 10-12 models, amount: 65}
      - {roll: 413-415, name: 4 shards and 13-15 models, amount: 60}
      - {roll: 416-499, name: 4 shards and 16+ models, amount: 55}
      - {roll: 500-503, name: 5 shards and 1-3 models, amount: 110}
      - {roll: 504-506, name: 5 shards and 4-6 models, amount: 100}
      - {roll: 507-509, name: 5 shards and 7-9 models, amount: 90}
      - {roll: 510-512, name: 5 shards and 10-12 models, amount: 80}
      - {roll: 513-515, name: 5 shards and 13-15 models, amount: 70}
      - {roll: 516-599, name: 5 shards and 16+ models, amount: 65}
      - {roll: 600-603, name: 6 shards and 1-3 models, amount: 120}
      - {roll: 604-606, name: 6 shards and 4-6 models, amount: 110}
      - {roll: 607-609, name: 6 shards and 7-9 models, amount: 100}
      - {roll: 610-612, name: 6 shards and 10-12 models, amount: 90}
      - {roll: 613-615, name: 6 shards and 13-15 models, amount: 80}
      - {roll: 616-699, name: 6 shards and 16+ models, amount: 70}
      - {roll: 700-703, name: 7 shards and 1-3 models, amount: 145}
      - {roll: 704-706, name: 7 shards and 4-6 models, amount: 130}
      - {roll: 707-709, name: 7 shards and 7-9 models, amount: 120}
      - {roll: 710-712, name: 7 shards and 10-12 models, amount: 110}
      - {roll: 713-715, name: 7 shards and 13-15 models, amount: 100}
      - {roll: 716-799, name: 7 shards and 16+ models, amount: 90}
      - {roll: 800-803, name: 8+ shards and 1-3 models, amount: 155}
      - {roll: 804-806, name: 8+ shards and 4-6 models, amount: 140}
      - {roll: 807-809, name: 8+ shards and 7-9 models, amount: 130}
      - {roll: 810-812, name: 8+ shards and 10-12 models, amount: 120}
      - {roll: 813-815, name: 8+ shards and 13-15 models, amount: 110}
      - {roll: 816-899, name: 8+ shards and 16+ models, amount: 100}
