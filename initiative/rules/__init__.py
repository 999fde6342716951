"""Who goes when. Nothing here knows Django, the clock or the dice."""
