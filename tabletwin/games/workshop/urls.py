from django.urls import path

from . import library_views as library

urlpatterns = [
    path("games/", library.library, name="library"),
    path("games/<slug:key>/rules/", library.rules, name="game-rules"),
    path("games/<slug:key>/flowchart/", library.flowchart, name="game-flowchart"),
]
