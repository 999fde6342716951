from django.contrib.auth.views import LogoutView
from django.urls import include, path

from chronicles.feed import views as feed
from chronicles.members import account_views as accounts
from chronicles.members import views as members
from chronicles.people import views as people
from chronicles.screen import views as screen
from chronicles.sheets.files import views as sheet_files
from chronicles.tables import views as tables

at_a_table = [
    path("", screen.table, name="table"),
    path("press/", screen.press, name="press"),
    path("dialogs/<str:name>/", screen.dialog, name="dialog"),
    path("feed/", feed.history, name="feed-history"),
    path("invitation/", people.invitation, name="invitation"),
    path("members/<uuid:member_id>/seat-link/", people.seat_link, name="seat-link"),
    path("sheets/import/", sheet_files.upload, name="sheet-import"),
    path("sheets/import/save/", sheet_files.save, name="sheet-import-save"),
    path("sheets/<uuid:character_id>/export/", sheet_files.export, name="sheet-export"),
    path("settings/", tables.settings, name="chronicle-settings"),
    path("delete/", tables.delete, name="chronicle-delete"),
]

urlpatterns = [
    path("", members.home, name="home"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("first-admin/<str:token>/", accounts.first_admin, name="first-admin"),
    path("join/<str:token>/", members.join, name="join"),
    path("seats/<str:token>/", members.take_seat, name="take-seat"),
    path("chronicles/new/", tables.new, name="chronicle-new"),
    path("tables/<uuid:table_id>/", include(at_a_table)),
]
