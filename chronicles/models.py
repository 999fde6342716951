"""Django looks for an app's models here. Each lives with its noun."""

from chronicles.packages import import_each

globals().update(import_each("models"))
