"""Addresses of the shop and of trades."""

from django.urls import path

from characters.shop.views import shop, trades

app_name = "shop"
urlpatterns = [
    path("c/<slug:slug>/shop/", shop.shop, name="shop"),
    path("c/<slug:slug>/shop/new/", shop.set_price, name="new_price"),
    path("c/<slug:slug>/shop/<int:number>/", shop.buy, name="buy"),
    path("c/<slug:slug>/shop/<int:number>/price/", shop.set_price, name="price"),
    path("s/<slug:pk>/trade/", trades.offer, name="offer"),
    path("trades/<slug:code>/", trades.trade, name="trade"),
]
