"""The traits of a V5 sheet."""

ATTRIBUTE_GROUPS = {
    "Physical": ["Strength", "Dexterity", "Stamina"],
    "Social": ["Charisma", "Manipulation", "Composure"],
    "Mental": ["Intelligence", "Wits", "Resolve"],
}
SKILL_GROUPS = {
    "Physical": [
        *("Athletics", "Brawl", "Craft", "Drive", "Firearms"),
        *("Larceny", "Melee", "Stealth", "Survival"),
    ],
    "Social": [
        *("Animal Ken", "Etiquette", "Insight", "Intimidation", "Leadership"),
        *("Performance", "Persuasion", "Streetwise", "Subterfuge"),
    ],
    "Mental": [
        *("Academics", "Awareness", "Finance", "Investigation", "Medicine"),
        *("Occult", "Politics", "Science", "Technology"),
    ],
}
ATTRIBUTES = [name for group in ATTRIBUTE_GROUPS.values() for name in group]
SKILLS = [name for group in SKILL_GROUPS.values() for name in group]

MOST_DOTS = 5
BLANK_SHEET = dict.fromkeys(ATTRIBUTES, 1) | dict.fromkeys(SKILLS, 0)
