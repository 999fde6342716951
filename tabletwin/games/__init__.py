"""Board and card games, played, drawn and explained from one model."""
