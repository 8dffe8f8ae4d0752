# Wyrdcry 1.0, in the words of docs/own-rules.md. A `then` names one of the procedures beside this file.

conditions:
  Tower: {kind: find, of: warband, permanent: true, text: Turns one die of the next exploration to any face.}
  To the Rescue: {kind: find, of: warband, permanent: true, text: One hired sword is free in the next battle.}
  Huntsmen: {kind: province, of: warband, permanent: true}
  Hardy: {kind: province, of: warband, permanent: true}
  State Troopers: {kind: province, of: warband, permanent: true}
  Well Drilled: {kind: province, of: warband, permanent: true}
  Unyielding: {kind: province, of: warband, permanent: true}
  Wealthy Patrons: {kind: province, of: warband, permanent: true}
  Deeply Religious: {kind: province, of: warband, permanent: true}
  Desperate: {kind: province, of: warband, permanent: true}
  Well-connected: {kind: province, of: warband, permanent: true}

tables:
  # Step 1
  stolen:
    label: Stolen magic
    dice: d6
    rows:
      - {roll: 1-3, name: Kept}
      - {roll: 4-6, name: Stolen, then: stolen, text: The magic item goes to the enemy's stash.}
  hero_injury:
    label: Hero injury
    dice: d66
    rows:
      - {roll: 11, name: Dead, then: dies}
      - {roll: 12-14, name: Deep Wound, then: surgeon, text: Dies unless the surgeon is paid and succeeds.}
      - {roll: 15-16, name: Infection, then: rests}
      - {roll: 21, name: Wyrdlung Rot, gives: injury, permanent: true}
      - {roll: 22, name: Crippled Leg, gives: injury, permanent: true, change: {move: -1}}
      - {roll: 23, name: Damaged Sword Arm, gives: injury, permanent: true, change: {fight: -1}}
      - {roll: 24, name: Devastated Eye, gives: injury, permanent: true, change: {shoot: -1}}
      - {roll: 25, name: Festering Wound, gives: injury, permanent: true, change: {health: -4}}
      - {roll: 26, name: Nervous Tick, gives: injury, permanent: true, change: {bravery: 1}}
      - {roll: 31, name: Stupidity, gives: injury, permanent: true}
      - {roll: 32, name: Hallucinations, gives: injury, permanent: true}
      - {roll: 33, name: Claustrophobia, gives: injury, permanent: true}
      - {roll: 34, name: Alcoholic, gives: injury, permanent: true}
      - {roll: 35, name: Sticky Fingers, gives: injury, permanent: true, text: May pocket a shard before each income.}
      - {roll: 36, name: Paranoia, gives: injury, permanent: true}
      - {roll: 41-56, name: Flesh Wound}
      - {roll: 61, name: Robbed, then: robbed, text: Loses all gear.}
      - {roll: 62, name: Captured, then: captured, text: Held until ransomed for half the cost or a shard.}
      - {roll: 63, name: Hardened, gives: trait, change: {bravery: -1}}
      - {roll: 64, name: Hatred, gives: trait, then: hates}
      - {roll: 65, name: Horrible Scars, gives: trait, text: Counts as terrifying.}
      - {roll: 66, name: Against All Odds, then: level, text: Gains a level of renown.}
  henchman_injury:
    label: Henchman injury
    dice: d6
    rows:
      - {roll: 1, name: Dead, then: dies}
      - {roll: 2-6, name: Full Recovery}
  shade:
    label: Crimson Shade
    dice: d6
    rows:
      - {roll: 1-2, name: Hooked, do: [condition: Sticky Fingers]}
      - {roll: 3-6, name: No harm}

  # Step 2. The talents are chosen, so their numbers only order them.
  strength:
    label: Strength talents
    rows:
      - {roll: 1, name: Fearsome, gives: talent, text: Counts as terrifying.}
      - {roll: 2, name: Drillmaster, gives: talent, text: Marks a henchman for a second renown roll.}
      - {roll: 3, name: Oppressor, gives: talent}
      - {roll: 4, name: Staggering Blows, gives: talent}
      - {roll: 5, name: Weapon Master, gives: talent}
      - {roll: 6, name: Shield Bash, gives: talent}
      - {roll: 7, name: Maintain Momentum, gives: talent}
      - {roll: 8, name: Executioner's Strike, gives: talent, then: legendary, text: Legendary.}
  toughness:
    label: Toughness talents
    rows:
      - {roll: 1, name: Second Wind, gives: talent}
      - {roll: 2, name: Nine Lives, gives: talent, text: May roll an injury of 11 or 12 again.}
      - {roll: 3, name: Tough as Nails, gives: talent, change: {health: 4}}
      - {roll: 4, name: Bulwark, gives: talent}
      - {roll: 5, name: Endure, gives: talent}
      - {roll: 6, name: Bodyguard, gives: talent}
      - {roll: 7, name: Indomitable, gives: talent, then: legendary, text: Legendary.}
  agility:
    label: Agility talents
    rows:
      - {roll: 1, name: Acrobatic, gives: talent}
      - {roll: 2, name: Duelist, gives: talent}
      - {roll: 3, name: Infiltrator, gives: talent}
      - {roll: 4, name: Opportunist, gives: talent}
      - {roll: 5, name: Stealthy, gives: talent}
      - {roll: 6, name: Wall-Runner, gives: talent}
      - {roll: 7, name: Step-Aside, gives: talent}
      - {roll: 8, name: Disengage, gives: talent}
      - {roll: 9, name: Rain of Blows, gives: talent, then: legendary, text: Legendary.}
  perception:
    label: Perception talents
    rows:
      - {roll: 1, name: Eagle Eyes, gives: talent}
      - {roll: 2, name: Reckless, gives: talent}
      - {roll: 3, name: Rapid Reload, gives: talent}
      - {roll: 4, name: Scout, gives: talent, text: Lets an exploring party take a second encounter.}
      - {roll: 5, name: Surgical Precision, gives: talent}
      - {roll: 6, name: Trick Shot, gives: talent}
      - {roll: 7, name: Patient Hunter, gives: talent}
      - {roll: 8, name: Killing Shot, gives: talent, then: legendary, text: Legendary.}
  wits:
    label: Wits talents
    rows:
      - {roll: 1, name: Bootlicker, gives: talent, text: Earns 1 favour for a battle spent standing.}
      - {roll: 2, name: Charismatic, gives: talent}
      - {roll: 3, name: Master Tactician, gives: talent, then: leader, text: Only for the leader.}
      - {roll: 4, name: Well-Connected, gives: talent, text: Haggles with a hired sword.}
      - {roll: 5, name: Fall Back!, gives: talent}
      - {roll: 6, name: Warcry, gives: talent}
      - {roll: 7, name: Coordinated Assault, gives: talent, then: legendary, text: Legendary.}
  vampire_talents:
    label: Vampire talents
    rows:
      - {roll: 1, name: Dark Allure, gives: talent}
      - {roll: 2, name: Royal Blood, gives: talent}
      - {roll: 3, name: Thrill of the Hunt, gives: talent}
      - {roll: 4, name: Transfixing Glare, gives: talent}
      - {roll: 5, name: Bat Form, gives: talent}
      - {roll: 6, name: Blood-maddened Frenzy, gives: talent}
  stability:  # by a d6 and the mutations held; a natural 1 takes the first row
    label: Stability
    rows:
      - {roll: 1-2, name: Stable, then: advance, text: Advances as usual.}
      - {roll: 3-8, name: Changing, then: mutation, text: Mutates in place of an advance and a talent.}
      - {roll: 9+, name: Torn Apart, do: [change: {favour: 1}, die]}
  mutation:  # the amount is the hands that it takes
    label: Mutation
    dice: d66
    rows:
      - {roll: 11-13, name: Vessel of the Gods, gives: mutation, permanent: true}
      - {roll: 14-16, name: Deformed Wings, gives: mutation, permanent: true}
      - {roll: 21-23, name: Tentacles, gives: mutation, permanent: true, amount: 1, text: Takes a hand.}
      - {roll: 24-26, name: Black Blood, gives: mutation, permanent: true}
      - {roll: 31-33, name: Temporal Instability, gives: mutation, permanent: true}
      - {roll: 34-36, name: Horrific Appearance, gives: mutation, permanent: true, text: Counts as terrifying.}
      - {roll: 41-43, name: Cloud of Flies, gives: mutation, permanent: true}
      - {roll: 44-46, name: Great Claw, gives: mutation, permanent: true, amount: 1, text: Takes a hand.}
      - {roll: 51-53, name: Metabolic Overdrive, gives: mutation, permanent: true}
      - {roll: 54-56, name: Rapid Regeneration, gives: mutation, permanent: true}
      - {roll: 61-63, name: Daemonic Chitin, gives: mutation, permanent: true, change: {armour: 1}}
      - {roll: 64-66, name: Scorpion Tail, gives: mutation, permanent: true}

  # Step 3. An explorer rolls on the table under `options`. The amount is a hero's bonus, a digger's dice, the
  # Charlatan's fee, or the price that a survivor is listed below.
  encounter:
    label: Encounter
    sparse: true
    rows:
      - {roll: 11, name: Mugged, then: explorer, options: [mugged], amount: 1, text: An explorer is hurt or wins a shard.}
      - {roll: 22, name: Mad Prophet, text: Nothing in the books.}
      - {roll: 33, name: Tower, do: [condition: Tower]}
      - {roll: 44, name: General Store, do: [roll: lesser]}
      - {roll: 55, name: Shrine, text: It offers gold or a lucky die. The books leave the die out., do: [choose: {gold: [change: {gold: 10}], die: []}]}
      - {roll: 66, name: Overturned Cart, do: [{roll: lesser, times: 2}]}
      - {roll: 111, name: Strange Effigy, then: explorer, options: [effigy], text: The opponent picks an explorer who is haunted or finds a charm.}
      - {roll: 222, name: Cackling Charlatan, then: patient, amount: 10, text: He treats a hero's injury for a fee.}
      - {roll: 333, name: Crashed Whale, do: [{roll: lesser, times: 2}]}
      - {roll: 444, name: Lone Survivor, then: survivor, amount: 60, text: A cheap henchman may join for nothing.}
      - {roll: 555, name: Courier, do: [choose: {gold: [change: {gold: 30}], favour: [change: {favour: 2}]}]}
      - {roll: 666, name: Treasure Hunters, then: explorer, options: [hunters], amount: 1, text: An explorer is hurt or wins a level and loot.}
      - {roll: 1111, name: Cursed Cavalcade, then: explorer, options: [cavalcade], text: "A test of Bravery, or death: for a hero of yours, or a henchman that the opponent picks."}
      - {roll: 2222, name: Derelict Mansion, do: [roll: greater]}
      - {roll: 3333, name: To the Rescue, do: [condition: To the Rescue]}
      - {roll: 4444, name: Wyrdstone Cluster, then: digger, options: [cluster], amount: 4, text: An explorer digs out shards and may be burnt.}
      - {roll: 5555, name: Slaughtered Warband, do: [{roll: lesser, times: 2}, roll: greater]}
      - {roll: 6666, name: Family Tomb, then: explorer, options: [tomb], amount: 1, text: An explorer is hurt or wins a level and much loot.}
  mugged:
    label: Mugged
    dice: d6
    rows:
      - {roll: 1-3, name: Beaten, then: injury, text: Rolls for an injury.}
      - {roll: 4-6, name: Fought Off, do: [change: {shards: 1}]}
  effigy:
    label: Strange Effigy
    dice: d6
    rows:
      - {roll: 1-3, name: Haunted, do: [condition: Hallucinations]}
      - {roll: 4-6, name: Charmed, do: [gain: Lucky Charm]}
  charlatan:
    label: Cackling Charlatan
    dice: d6
    rows:
      - {roll: 1, name: Botched, then: mishap, text: "Rolls for an injury, but is neither robbed nor captured."}
      - {roll: 2-3, name: No Change}
      - {roll: 4-6, name: Cured, then: cure, text: Loses a permanent injury.}
  hunters:
    label: Treasure Hunters
    dice: d6
    rows:
      - {roll: 1-2, name: Beaten, then: injury, text: Rolls for an injury.}
      - {roll: 3-6, name: Driven Off, then: level, text: Gains a level of renown., do: [roll: greater]}
  cavalcade:
    label: Cursed Cavalcade
    dice: d6
    rows:
      - {roll: 1-6, name: Test of Bravery, do: [{when: rolled < bravery, do: [die]}]}
  cluster:  # for each die
    label: Wyrdstone Cluster
    dice: d6
    rows:
      - {roll: 1, name: Burnt, do: [change: {health: -2}]}
      - {roll: 2-3, name: Rubble}
      - {roll: 4-6, name: Wyrdstone, do: [change: {shards: 1}]}
  tomb:
    label: Family Tomb
    dice: d6
    rows:
      - {roll: 1-3, name: Entombed, then: entombed, text: "Rolls for an injury, and a capture is death."}
      - {roll: 4-6, name: Plundered, then: level, text: Gains a level of renown., do: [{roll: greater, times: 2}]}

  # Loot. Where a row has an amount, the item of its name sells for that.
  lesser:
    label: Lesser loot
    dice: 2d6
    rows:
      - {roll: 2, name: A Coin, change: {gold: 1}}
      - {roll: 3, name: Lucky Charm, do: [gain: Lucky Charm]}
      - {roll: 4, name: Looted Dagger, amount: 15, do: [gain: Looted Dagger]}
      - {roll: 5, name: Ornate Key, do: [gain: Ornate Key]}
      - {roll: 6, name: Sword, do: [gain: Sword]}
      - {roll: 7, name: A Purse, do: [{change: {gold: d3 * 10}, name: amount}]}
      - {roll: 8, name: Half Map, then: map, text: Two make a Mordheim Map.}
      - {roll: 9, name: Light Armour, do: [gain: Light Armour]}
      - {roll: 10, name: A Shard, change: {shards: 1}}
      - {roll: 11, name: A Prize, do: [choose: {favour: [change: {favour: 1}], gold: [change: {gold: 20}]}]}
      - {roll: 12, name: Something Greater, do: [roll: greater]}
  greater:
    label: Greater loot
    dice: d6
    rows:
      - {roll: 1, name: Shards, do: [{change: {shards: d3}, name: amount}]}
      - {roll: 2, name: Pistol, do: [gain: Pistol]}
      - {roll: 3, name: Looted Grimoire, amount: 40, do: [gain: Looted Grimoire]}
      - {roll: 4, name: Crimson Shade, do: [{gain: Crimson Shade, count: d3 + 1, name: amount}]}
      - {roll: 5, name: Holy Relic, do: [gain: Holy Relic]}
      - {roll: 6, name: A Magic Item, then: magic, text: Rolled again if none is left.}
  magic:
    label: Magic item
    dice: d6
    rows:
      - {roll: 1, name: Phylactery of Cassandora, text: No vampire or daemon carries it.}
      - {roll: 2, name: Scepter of Count Steinhardt}
      - {roll: 3, name: Skitterflute}
      - {roll: 4, name: Rope of Pieter}
      - {roll: 5, name: Von Adelbrecht's Compass, text: Adds a die to its party's exploration.}
      - {roll: 6, name: Grimoire of the Howling Choir}

  # Step 4
  sticky:
    label: Sticky Fingers
    dice: d6
    rows:
      - {roll: 1-3, name: Pocketed, do: [change: {shards: -1}]}
      - {roll: 4-6, name: Resisted}
  standing:  # by favour; the amount is the income
    label: Standing
    rows:
      - {roll: 0-5, name: Disposable, amount: 100}
      - {roll: 6-15, name: Recognized, amount: 140}
      - {roll: 16-30, name: Valued, amount: 180}
      - {roll: 31+, name: Favoured, amount: 220}
  shard_price:  # by favour
    label: Gold for a shard
    rows:
      - {roll: 0-5, name: Disposable, amount: 10}
      - {roll: 6-15, name: Recognized, amount: 15}
      - {roll: 16-30, name: Valued, amount: 20}
      - {roll: 31+, name: Favoured, amount: 25}

  # A change is for later recruits: those of the types under `options`, or all. An amount is added to each income.
  province:
    label: Mercenaries' provinces
    rows:
      - {roll: 1, name: Huntsmen, then: trains, options: [Marksman], change: {shoot: 1}}
      - {roll: 2, name: Hardy, then: trains, options: [Warrior, Champion], change: {health: 2}}
      - {roll: 3, name: State Troopers, then: trains, options: [Warrior], change: {fight: 1}}
      - {roll: 4, name: Well Drilled, then: drills, text: A henchman gains a level after each battle.}
      - {roll: 5, name: Unyielding, change: {bravery: -1}}
      - {roll: 6, name: Wealthy Patrons, amount: 30}
      - {roll: 7, name: Deeply Religious}
      - {roll: 8, name: Desperate, then: desperate, text: No Warriors or Marksmen. Youngbloods cost half.}
      - {roll: 9, name: Well-connected, then: connected, text: One hired sword a battle costs half.}
