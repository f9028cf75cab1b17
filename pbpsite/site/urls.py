"""Addresses of the pages that span the apps."""

from django.urls import path

from pbpsite.site.moderation import views as withholding
from pbpsite.site.views import account, desk, home, manual

urlpatterns = [
    path("", home.home, name="home"),
    path("desk/", desk.desk, name="desk"),
    path("help/", manual.manual_page, {"name": "players"}),
    path("help/<slug:name>/", manual.manual_page, name="help"),
    path("c/<slug:slug>/", home.overview, name="community"),
    path("account/", account.overview, name="account"),
    path("account/data.json", account.download, name="personal_data"),
    path("account/administration/withheld/", withholding.page, name="withholding"),
    path("account/administration/withheld/<int:pk>/restore/", withholding.restore, name="restore_withheld"),
]
