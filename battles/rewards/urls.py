"""Addresses of rewards."""

from django.urls import path

from battles.rewards import views

app_name = "rewards"
urlpatterns = [
    path("b/<slug:battle_id>/rewards/", views.for_battle, name="battle"),
    path("c/<slug:slug>/purses/rewards/", views.for_thread, name="thread"),
    path("c/<slug:slug>/purses/loot/", views.table_list, name="tables"),
    path("c/<slug:slug>/purses/loot/new/", views.table, name="new_table"),
    path("c/<slug:slug>/purses/loot/<int:number>/", views.table, name="table"),
    path("s/<slug:pk>/drops/", views.drops, name="drops"),
]
