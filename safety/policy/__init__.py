"""Which tools a table uses, and how private its signals are."""
