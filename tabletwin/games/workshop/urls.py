from django.urls import include, path

from tabletwin.games.workshop import library_views as library
from tabletwin.games.workshop import manual, views
from tabletwin.games.workshop import playtest_views as playtests

of_a_design = [
    path("", views.edit, name="workshop-edit"),
    path("preview/", views.preview, name="workshop-preview"),
    path("save/", views.save, name="workshop-save"),
    path("play/", views.test_play, name="workshop-play"),
    path("versions/", views.versions, name="workshop-versions"),
    path("download/", views.download, name="workshop-download"),
    path("share/", views.share, name="workshop-share"),
    path("delete/", views.delete, name="workshop-delete"),
    path("playtest/", playtests.new, name="playtest-new"),
]

urlpatterns = [
    path("games/", library.library, name="library"),
    path("workshop/manual/<slug:name>/", manual.page, name="game-manual"),
    path("games/<slug:key>/rules/", library.rules, name="game-rules"),
    path("games/<slug:key>/flowchart/", library.flowchart, name="game-flowchart"),
    path("games/<slug:key>/picture/", library.picture, name="game-picture"),
    path("games/<slug:key>/play/", library.play, name="game-play"),
    path("games/<slug:key>/copy/", views.copy, name="game-copy"),
    path("workshop/", views.workshop, name="workshop"),
    path("workshop/new/<slug:starter>/", views.start, name="workshop-start"),
    path("workshop/<uuid:design_id>/", include(of_a_design)),
    path("playtests/<uuid:playtest_id>/", playtests.report, name="playtest"),
    path("playtests/<uuid:playtest_id>/<slug:kind>/", playtests.replay, name="playtest-replay"),
]
