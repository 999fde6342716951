from django.urls import path

from tabletwin.games.fights import views

urlpatterns = [
    path("tables/<uuid:table_id>/reading/fecht/", views.fecht, name="read-fecht"),
    path("tables/<uuid:table_id>/reading/turn-order/", views.turn_order, name="read-turn-order"),
]
