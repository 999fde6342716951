"""Celery looks for an app's tasks here. Each lives with its noun."""

from chronicles.receipts import tasks as receipts
from chronicles.timers import tasks as timers

__all__ = ["receipts", "timers"]
