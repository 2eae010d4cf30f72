version: 2
game: boarding
name: the-breaking-wave
story: >-
  A warlord's whole horde pours into a pilgrim ship. Its marines hold the nave, and the shrine
  behind it.
rulings: {deployment_distance: 10, scoring_from_turn: 3}
deck: |
  +--+--+vv+--+--+--+--+vv+--+--+--+--+--+vv+--+--+
  |     |. |           |. |              |. |     |
  +     +  +           +  +              +  +     +
  |     |. |           |. |              |. |     |
  +     +  +--+--+--+--+  +--+--+--+--+--+  +     +
  |     |.  .  .  .  .  .  .  .  .  .  .  . |     |
  +     +  +--+--+  +--+--+--+--+  +--+--+  +     +
  |     |. |  |.  .  .  .  .  .  .  . |  |. |     |
  +--+--+  +  +                       +  +  +--+--+
  |%  . |. |  |.  %  .  %  %  .  %  . |  |. |.  % |
  +     +  +--+                       +--+  +     +
  |C  . D.  .  .  .  .  .  .  .  .  .  .  . D.  E |
  +     +  +--+                       +--+  +     +
  |.  . |. |  |.  %  .  .  .  .  %  . |  |. |.  . |
  +     +  +  +--+--+--+--+DD+--+--+--+  +  +     +
  |%  . |. |        |%  .  .  % |        |. |.  % |
  +--+--+  +        +           +        +  +--+--+
  |     |. |        |.  H  .  . |        |. |     |
  +     +  +--+--+--+--+DD+--+--+--+--+--+  +     +
  |     |.  .  .  .  .  .  .  .  .  .  .  . |     |
  +     +  +--+--+--+--+--+--+--+--+--+--+  +     +
  |     |. |                             |. |     |
  +--+--+^^+--+--+--+--+--+--+--+--+--+--+^^+--+--+
attack_from: top
profiles:
  - {name: raider, like: brute, weapons: [scrap pistol], melee: blade}
  - {name: boss, like: raider, s: 4, w: 2, i: 3, a: 3, melee: fist, points: 40}
  - {name: warlord, like: boss, ws: 5, s: 5, t: 5, w: 3, i: 4, a: 4, ld: 9, save: 4, points: 100}
weapons:
  - {name: scrap pistol, like: pistol, ap: 6}
special_rules:
  - {name: mob courage, stubborn: true}
  - {name: sawbones, like: feel no pain}
attacker:
  name: The Horde
  units:
    - {name: Warlord's Own, models: "24 raiders, 1 warlord with leader", rules: [sawbones]}
    - {name: Big Mob, models: "29 raiders, 1 boss", rules: [mob courage]}
    - {name: Loud Mob, models: "27 raiders, 2 raiders with flamer, 1 boss", rules: [mob courage]}
    - {name: Rocket Mob, models: "20 raiders, 3 raiders with missile, 1 boss"}
defender:
  name: Pilgrims' Guard
  units:
    - name: Captain's Squad
      models: 8 marines, 1 marine with flamer, 1 marine with fist, 1 captain with power weapon
    - {name: Nave Guard, models: "8 marines, 1 marine with flamer, 1 marine with missile"}
    - {name: Bridge Guard, models: "5 marines, 1 marine with machine gun"}
    - name: Old Guard
      models: >-
        4 heavy-armoured marines with lightning claws, 1 heavy-armoured marine with rotary cannon
