"""Addresses of accounts, under /account/."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from pbpsite.accounts import views

app_name = "accounts"
urlpatterns = [
    path("password/", views.change_password, name="password"),
    path("email/", views.change_email, name="email"),
    path("time-zone/", views.change_time_zone, name="time_zone"),
    path("close/", views.close_account, name="close"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("setup/<token>/", views.setup, name="setup"),
    path("forgotten/", views.forgotten_password, name="forgotten_password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset_password"),
    path("confirm/<token>/", views.confirm_email, name="confirm_email"),
    path("unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
    path("administration/", views.administration, name="administration"),
    path("administration/<int:pk>/dismiss/", views.dismiss, name="dismiss"),
    path("administration/<int:pk>/disallow/", views.disallow, name="disallow"),
]
