"""Addresses of rolls. Those under /r/ and /t/ are pasted into forums, so they must work for ever."""

from django.urls import path, re_path

from battles.rolls.views import checking, log, moderation, permalink, preview, roll_requests, roller

CODE = r"^r/(?P<code>[A-Za-z0-9]{1,40})"

app_name = "rolls"
urlpatterns = [
    re_path(rf"{CODE}\Z", permalink.page, name="permalink"),
    re_path(rf"{CODE}\.png\Z", permalink.picture, name="badge"),
    path("c/<slug:slug>/roll/", roller.roller, name="roller"),
    re_path(rf"{CODE}\.json\Z", permalink.receipt, name="receipt"),
    re_path(rf"{CODE}/card\.png\Z", permalink.picture, {"kind": "card"}, name="card"),
    re_path(rf"{CODE}/manage/\Z", moderation.manage, name="manage"),
    re_path(rf"{CODE}(?P<ending>\.png|\.json|)[^A-Za-z0-9]", permalink.tidied, name="tidied"),
    re_path(r"^t/(?P<codes>[A-Za-z0-9][A-Za-z0-9-]{0,4000})[\])>.,;:!?*'\"/]*\Z", checking.turn, name="turn"),
    path("keys.json", permalink.keys, name="keys"),
    path("roll/", roller.practice, name="practice"),
    path("roll/preview/", preview.fragment, name="preview"),
    path("verify/", checking.verify_file, name="verify"),
    # Links come back from forums with stray punctuation on the end.
    re_path(r"^q/(?P<code>[A-Za-z0-9]+)[\])>.,;:!?*'\"/]*\Z", roll_requests.detail, name="request"),
    path("c/<slug:slug>/roll/requests/", roll_requests.listing, name="requests"),
    path("c/<slug:slug>/roll/check/", checking.check_a_post, name="check"),
    path("c/<slug:slug>/rolls/", log.listing, name="log"),
    path("c/<slug:slug>/rolls/export.csv", log.export, {"ending": "csv"}, name="csv"),
    path("c/<slug:slug>/rolls/export.json", log.export, {"ending": "json"}, name="json"),
    path("c/<slug:slug>/rolls/fairness/", log.fairness, name="fairness"),
    path("c/<slug:slug>/rolls/streams/<slug:id>.json", log.stream, name="stream"),
]
