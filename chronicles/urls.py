from django.urls import include, path

from chronicles.exports import views as exports
from chronicles.feed import views as feed
from chronicles.notebook import views as notebook
from chronicles.people import views as people
from chronicles.rolls import views as rolls
from chronicles.screen import pictures
from chronicles.screen import views as screen
from chronicles.shared_screen import views as shared_screen
from chronicles.sheets.files import views as sheet_files
from chronicles.sheets.portraits import views as portraits
from chronicles.tables import views as tables

at_a_table = [
    path("", screen.table, name="table"),
    path("press/", screen.press, name="press"),
    path("press/outcome/", screen.press_outcome, name="press-outcome"),
    path("dialogs/<str:name>/", screen.dialog, name="dialog"),
    path("feed/", feed.history, name="feed-history"),
    path("invitation/", people.invitation, name="invitation"),
    path("members/<uuid:member_id>/seat-link/", people.seat_link, name="seat-link"),
    path("search/", notebook.search, name="search"),
    path("last-time/", notebook.last_time, name="last-time"),
    path("pages/<uuid:page_id>/picture/", notebook.picture, name="page-picture"),
    path("pool/", rolls.pool, name="pool"),
    path("sheets/import/", sheet_files.upload, name="sheet-import"),
    path("sheets/import/save/", sheet_files.save, name="sheet-import-save"),
    path("sheets/<uuid:character_id>/export/", sheet_files.export, name="sheet-export"),
    path("sheets/<uuid:character_id>/portrait/", portraits.portrait, name="portrait"),
    path("settings/", tables.settings, name="chronicle-settings"),
    path("shared-screen/", shared_screen.link, name="shared-screen-link"),
    path("export/", exports.export, name="chronicle-export"),
    path("delete/", tables.delete, name="chronicle-delete"),
]

urlpatterns = [
    path("", include("chronicles.members.urls")),
    path("chronicles/import/", exports.upload, name="chronicle-import"),
    path("screens/<uuid:chronicle_id>/<str:token>/", shared_screen.screen, name="shared-screen"),
    path("pictures/<uuid:chronicle_id>/<uuid:picture_id>/", pictures.picture, name="picture"),
    path("chronicles/new/", tables.new, name="chronicle-new"),
    path("tables/<uuid:table_id>/", include(at_a_table)),
]
