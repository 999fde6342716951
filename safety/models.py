from safety.limits.models import Limits, Theme
from safety.policy.models import Policy
from safety.rounds.models import Questionnaire, Reply, Round
from safety.signals.models import Signal

__all__ = ["Limits", "Policy", "Questionnaire", "Reply", "Round", "Signal", "Theme"]
