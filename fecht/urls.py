from django.urls import include, path

from fecht.phases import views

phase_lists = [
    path("", views.lists, name="phase-lists"),
    path("new/", views.edit, name="new-phase-list"),
    path("<uuid:list_id>/", views.edit, name="edit-phase-list"),
    path("<uuid:list_id>/delete/", views.delete, name="delete-phase-list"),
]

urlpatterns = [path("tables/<uuid:table_id>/phases/", include(phase_lists))]
