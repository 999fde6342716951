"""Django looks for an app's models here. Each lives with its noun."""

from fecht.course import models as course
from fecht.fighters import models as fighters
from fecht.manoeuvres import models as manoeuvres
from fecht.phases import models as phases
from fecht.turns import models as turns

__all__ = ["course", "fighters", "manoeuvres", "phases", "turns"]
