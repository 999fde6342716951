from django.urls import include, path

from safety import views
from safety.answers import views as answers
from safety.rounds import views as rounds
from safety.signals import views as signals

at_a_table = [
    path("guide/", views.guide_dialog, name="safety-guide-dialog"),
    path("signals/", signals.history, name="signal-history"),
    path("rounds/<uuid:round_id>/", rounds.results, name="round-results"),
    path("my-answers/", answers.export, name="own-answers"),
]

urlpatterns = [
    path("safety/", views.guide, name="safety-guide"),
    path("tables/<uuid:table_id>/safety/", include(at_a_table)),
]
