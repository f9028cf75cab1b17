"""Addresses of the shop and of trades."""

from django.urls import path

from characters.shop import views

app_name = "shop"
urlpatterns = [
    path("c/<slug:slug>/shop/", views.shop, name="shop"),
    path("c/<slug:slug>/shop/new/", views.set_price, name="new_price"),
    path("c/<slug:slug>/shop/<int:number>/", views.buy, name="buy"),
    path("c/<slug:slug>/shop/<int:number>/price/", views.set_price, name="price"),
    path("s/<slug:pk>/trade/", views.offer, name="offer"),
    path("trades/<slug:code>/", views.trade, name="trade"),
]
