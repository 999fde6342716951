"""Panels, presses and the hub that keeps screens current. It knows no model."""
