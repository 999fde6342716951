from django.urls import include, path

from tabletwin.games.matches import views

pages = [
    path("rules/", views.rules, name="match-rules"),
    path("flowchart/", views.flowchart, name="match-flowchart"),
    path("replay/", views.replay, name="match-replay"),
    path("resume/<uuid:kept_id>/", views.resume, name="match-resume"),
]

urlpatterns = [path("tables/<uuid:table_id>/match/", include(pages))]
