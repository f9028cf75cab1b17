"""Addresses of the pages that span the apps."""

from django.urls import path

from pbpsite.site import views
from pbpsite.site.moderation import views as withholding

urlpatterns = [
    path("", views.home, name="home"),
    path("desk/", views.desk, name="desk"),
    path("help/", views.manual_page, {"name": "players"}),
    path("help/<slug:name>/", views.manual_page, name="help"),
    path("c/<slug:slug>/", views.overview, name="community"),
    path("account/", views.account, name="account"),
    path("account/data.json", views.download, name="personal_data"),
    path("account/administration/withheld/", withholding.page, name="withholding"),
    path("account/administration/withheld/<int:pk>/restore/", withholding.restore, name="restore_withheld"),
]
