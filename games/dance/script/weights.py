"""What the void dancing script cares about, and how much. Crippling a ship is worth about 1."""

from ....rules.core import Record


class Weights(Record):
    # How it rates a target, and a shot at it.
    worth: float
    worth_per_threat: float
    worth_per_share: float
    quarry_worth: float
    escort_worth: float
    softening: float
    finishing: float
    wreck: float
    critical: float
    critical_per_threat: float
    ammunition: float
    reload: float
    squadron: float
    backlash: float
    volley: float
    # How it rates the helm.
    second_target: float
    leftovers: float
    crowd: float
    flight: float
    quarry_flight: float
    crippled_flight: float
    parting_fire: float
    cornered_shot: float
    evasion: float
    evasion_ahead: float
    evasion_behind: float
    # How it rates ramming and boarding.
    ram: float
    recoil: float
    boarding: float
    boarding_depth: float
    boarding_rounds: float
    attack_per_threat: float
    faltering: float
    # How it rates extended actions.
    lock: float
    aid: float
    aid_defence: float
    flank: float
    flank_defence: float
    flight_boost: float
    repair: float
    firefight: float
    strain: float
    raid: float
    triage: float
    morale: float
    repel: float
    repel_boarded: float
    # What a part is worth to its ship, and so to the enemy who can knock it out.
    weapon: float
    torpedoes: float
    shields: float
    sensors: float
    engines: float
    quarry_engines: float
    thrusters: float
    bridge: float
