from django.contrib.auth.views import LogoutView
from django.urls import path

from chronicles.members import account_views as accounts
from chronicles.members import reset_views as resets
from chronicles.members import views
from chronicles.members.sign_up_limit import limit_sign_ups

urlpatterns = [
    path("", views.home, name="home"),
    path("sign-up/", limit_sign_ups(accounts.sign_up), name="sign-up"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/email/", accounts.email, name="account-email"),
    path("account/delete/", accounts.delete, name="account-delete"),
    path("reset/", resets.AskForReset.as_view(), name="password-reset"),
    path(
        "reset/<uidb64>/<token>/", resets.ChooseNewPassword.as_view(), name="password_reset_confirm"
    ),
    path("first-admin/<str:token>/", accounts.first_admin, name="first-admin"),
    path("join/", views.paste_link, name="paste-link"),
    path("join/<str:token>/", views.join, name="join"),
    path("seats/<str:token>/", views.take_seat, name="take-seat"),
]
