from django.contrib import admin
from django.urls import include, path

from tabletwin import views
from tabletwin.games.pages import legend

admin.site.site_header = admin.site.site_title = "Tabletwin admin"

urlpatterns = [
    path("", include("chronicles.urls")),
    path("", include("safety.urls")),
    path("", include("fecht.urls")),
    path("example/", views.example, name="example"),
    path("", include("tabletwin.games.matches.urls")),
    path("", include("tabletwin.games.fights.urls")),
    path("", include("tabletwin.games.workshop.urls")),
    path("games/reading-a-game/", legend, name="reading-a-game"),
    path("admin/login/", views.admin_sign_in),
    path("admin/", admin.site.urls),
]
