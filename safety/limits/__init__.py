"""Lines and veils, and the consent checklist: two ways to mark the same themes."""
