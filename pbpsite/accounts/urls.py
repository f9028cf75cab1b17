"""Addresses of accounts, under /account/."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from pbpsite.accounts.views import account, administration, entrance, recovery

app_name = "accounts"
urlpatterns = [
    path("password/", account.password, name="password"),
    path("email/", account.email, name="email"),
    path("time-zone/", account.time_zone, name="time_zone"),
    path("close/", account.close, name="close"),
    path("sign-in/", entrance.SignIn.as_view(), name="sign_in"),
    path("sign-up/", entrance.sign_up, name="sign_up"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("setup/<token>/", entrance.setup, name="setup"),
    path("forgotten/", recovery.forgotten_password, name="forgotten_password"),
    path("reset/<uidb64>/<token>/", recovery.ResetPassword.as_view(), name="reset_password"),
    path("confirm/<token>/", recovery.confirm_email, name="confirm_email"),
    path("unsubscribe/<token>/", recovery.unsubscribe, name="unsubscribe"),
    path("administration/", administration.page, name="administration"),
    path("administration/<int:pk>/dismiss/", administration.dismiss, name="dismiss"),
    path("administration/<int:pk>/disallow/", administration.disallow, name="disallow"),
]
