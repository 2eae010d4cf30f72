version: 2
game: boarding
name: the-long-gallery
story: >-
  Bikers race down a forge ship's galleries while their snipers look for its master. His thralls
  hardly notice being shot.
rulings: {deployment_distance: 10, scoring_from_turn: 3}
deck: |
  +--+vv+--+--+--+--+--+--+--+vv+--+--+--+--+--+--+--+--+--+--+--+--+
  |  |. |                    |. |                                   |
  +  +  +                    +  +                                   +
  |  |. |                    |. |                                   |
  +  +  +--+--+--+--+--+--+--+  +--+--+--+--+--+--+--+--+--+--+--+  +
  |  |.  .  .  .  .  .  %  .  .  .  .  .  .  .  %  .  .  .  .  . |  |
  +  +  +--+--+--+DD+--+--+--+  +--+--+--+  +--+--+--+--+--+--+  +  +
  |  |. |     |.  M  . |     |. |     |%  .  .  . |           |. |  |
  +--+DD+--+--+        +     +  +     +           +     +--+--+DD+--+
  |%  .  .  . D.  .  % |     |. |     |.  H  .  . |     |%  .  .  . |
  +           +--+--+--+     +  +     +           +     +           +
  |.  C  .  . |              |. |     |.  .  .  % |     |.  .  E  . |
  +           +              +  +     +--+--+  +--+     +           +
  |.  .  .  % |              |. |           |. |        |.  .  .  % |
  +--+DD+--+--+--+--+--+--+--+  +--+--+--+--+  +--+--+--+--+--+DD+--+
  |  |.  .  .  .  %  .  .  .  .  .  %  .  .  .  .  .  .  .  .  . |  |
  +  +--+--+--+--+--+--+--+--+--+--+--+--+--+  +--+--+--+--+--+  +  +
  |                                         |. |              |. |  |
  +                                         +  +              +  +  +
  |                                         |. |              |. |  |
  +--+--+--+--+--+--+--+--+--+--+--+--+--+--+^^+--+--+--+--+--+^^+--+
attack_from: top
profiles:
  - {name: thrall, like: trooper, save: 4, points: 11, rules: [bionics]}
  - name: forge master
    like: thrall
    bs: 4
    t: 4
    w: 3
    a: 2
    ld: 10
    save: 3
    points: 90
    weapons: [arc gun]
    melee: cog axe
    rules: [leader, bionics, relentless]
weapons:
  - {name: arc gun, range: 18, strength: 6, ap: 4, shots: 2, type: heavy, rules: [rending]}
melee_weapons:
  - {name: cog axe, like: power weapon, strength_bonus: 2}
special_rules:
  - {name: bionics, feel_no_pain: 5}
  - {name: flash charges, like: defensive grenades}
attacker:
  name: Outriders
  units:
    - {name: First Lance, models: "4 bikers, 1 biker with melta and melta bombs"}
    - {name: Second Lance, models: "4 bikers, 1 biker with fist"}
    - {name: Marksmen, models: 6 scouts with long rifle, rules: [stealth], scout: true}
    - name: Breach Team
      models: 6 marines, 1 marine with missile, 1 marine with medic, 1 captain with lightning claws
defender:
  name: The Forge
  units:
    - {name: Master's Retinue, models: "10 thralls, 1 forge master", rules: [flash charges]}
    - {name: Furnace Shift, models: "8 thralls, 2 thralls with plasma"}
    - {name: Gallery Watch, models: "8 thralls, 1 thrall with arc gun"}
    - {name: Loader, models: walker}
