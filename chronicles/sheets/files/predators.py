"""What Progeny gives each predator type. Its files name the type, and hold only what was picked."""

GRANTS: dict[str, dict[str, int]] = {  # A Flaw's dots are negative.
    "Alleycat": {"Criminal Contacts": 3},
    "Bagger": {"Iron Gullet": 3, "Enemy": -2},
    "Blood Leech": {"Prey Exclusion": -2},
    "Cleaver": {"Herd": 2, "Dark Secret": -1},
    "Consensualist": {"Masquerade Breacher": -1, "Prey Exclusion": -1},
    "Extortionist": {},
    "Farmer": {"Farmer": -2},
    "Graverobber": {"Iron Gullet": 3, "Haven": 1, "Obvious Predator": -2},
    "Grim Reaper": {"Allies": 1, "Prey Exclusion": -1},
    "Montero": {"Retainers": 2},
    "Osiris": {},
    "Pursuer": {"Bloodhound": 1, "Contacts": 1},
    "Roadside Killer": {"Herd": 2, "Prey Exclusion": -1},
    "Sandman": {"Resources": 1},
    "Scene Queen": {"Fame": 1, "Contact": 1},
    "Siren": {"Beautiful": 2, "Enemy": -1},
    "Trapdoor": {"Haven": 1},
}
