"""Phase combat."""
