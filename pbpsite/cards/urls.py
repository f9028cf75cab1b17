"""Addresses of cards. The pictures' are pasted into forums, so they must work for ever."""

from django.urls import path, re_path

from pbpsite.cards import images, views

PNG = r"\.png[\])>.,;:!?]*\Z"  # links come back from forums with stray punctuation on the end

app_name = "cards"
urlpatterns = [
    re_path(rf"^s/(?P<pk>[A-Za-z0-9]+){PNG}", images.character, name="character"),
    re_path(rf"^b/(?P<battle_id>[A-Za-z0-9]+){PNG}", images.battle, name="battle"),
    re_path(rf"^card/(?P<code>[A-Za-z0-9]+){PNG}", images.by_link, name="linked"),
    path("s/<slug:pk>/preview.png", images.character, {"preview": True}, name="character_preview"),
    path("b/<slug:battle_id>/preview.png", images.battle, {"preview": True}, name="battle_preview"),
    path("s/<slug:pk>/card/", views.character_page, name="character_page"),
    path("b/<slug:battle_id>/card/", views.battle_page, name="battle_page"),
]
