"""Who may GET and who may POST each address. A new URL fails the walk until it has a row here."""

from typing import NamedTuple

from tests.promises.world import ROLES


class Readers(frozenset):
    """Those who are let in while the community is public. Once it is private, only its members are."""


class Public(frozenset):
    """Those who are let in while the community is public. Once it is private, nobody is."""


NOBODY = frozenset()
ADMINISTRATOR = frozenset({"administrator"})
OWNER = frozenset({"owner"})
GM = frozenset({"gm"})  # who runs the battle's NPCs
GMS = OWNER | GM
PLAYER = frozenset({"player"})
INSIDERS = GMS | PLAYER  # of a battle, a sheet or a proposal
MEMBERS = INSIDERS | {"member"}
ANY_MEMBER = MEMBERS | {"other_gm"}  # of any community
ANYONE = frozenset(ROLES)
SIGNED_IN = ANYONE - {"visitor"}
READERS = Readers(ANYONE)
PUBLIC = Public(ANYONE)
NO = None  # 405: the address does not take this method


class Address(NamedTuple):
    path: str
    get: frozenset | None
    post: frozenset | None = NO


SITE = [
    Address("/", ANYONE),
    Address("/healthz", ANYONE),
    Address("/keys.json", ANYONE),
    Address("/themes/0a7cff-103020-book.css", ANYONE),
    Address("/help/", ANYONE),
    Address("/help/limits/", ANYONE),
    Address("/rules/", ANYONE),
    Address("/rules/ezarion/", ANYONE),
    Address("/rules/skirmish.toml", ANYONE),
    Address("/roll/", ANYONE, ANYONE),
    Address("/roll/preview/?expression=2d6", ANYONE),
    Address("/verify/", ANYONE, ANYONE),
    Address("/desk/", GMS | {"other_gm"}),
    Address("/c/new/?system=ezarion", OWNER | ADMINISTRATOR, OWNER | ADMINISTRATOR),
    Address("/account/", SIGNED_IN),
    Address("/account/notices/", SIGNED_IN),
    Address("/account/data.json", SIGNED_IN),
    Address("/account/password/", SIGNED_IN, SIGNED_IN),
    Address("/account/email/", SIGNED_IN, SIGNED_IN),
    Address("/account/time-zone/", SIGNED_IN, SIGNED_IN),
    Address("/account/close/", SIGNED_IN, SIGNED_IN),
    Address("/account/sign-in/", ANYONE, ANYONE),
    Address("/account/sign-up/", ANYONE, ANYONE),
    Address("/account/sign-out/", NO, ANYONE),
    Address("/account/forgotten/", ANYONE, ANYONE),
    Address("/account/setup/spent/", NOBODY, NOBODY),
    Address("/account/administration/", ADMINISTRATOR, ADMINISTRATOR),
    Address("/account/administration/{user}/dismiss/", NO, ADMINISTRATOR),
    Address("/account/administration/{user}/disallow/", NO, ADMINISTRATOR),
    Address("/account/administration/withheld/", ADMINISTRATOR, ADMINISTRATOR),
    Address("/account/administration/withheld/{withholding}/restore/", NO, ADMINISTRATOR),
]

# Holding the link is the right to open it, even in a private community.
LINKS = [
    Address("{confirm}", ANYONE, ANYONE),
    Address("{unsubscribe}", ANYONE, ANYONE),
    Address("{reset}", ANYONE, ANYONE),
    Address("/join/{invitation}", ANYONE, ANYONE),
    Address("/card/{card}.png", ANYONE),
    Address("/claim/{claim}", ANYONE, ANYONE),
    Address("/t/{roll}-{roll}", ANYONE),
    Address("/r/{roll}", ANYONE),
    Address("/r/{roll}.png", ANYONE),
    Address("/r/{roll}.json", ANYONE),
    Address("/r/{roll}/card.png", ANYONE),
    Address("/r/{roll}).", ANYONE),
    Address("/r/{roll}/manage/", GMS | ADMINISTRATOR, GMS | ADMINISTRATOR),
]

COMMUNITY = [
    Address("/c/arena/", READERS),
    Address("/c/arena/rules/", READERS),
    Address("/c/arena/rules/start/", OWNER, OWNER),
    Address("/c/arena/rules/import/", OWNER, OWNER),
    Address("/c/arena/rules/words/", OWNER, OWNER),
    Address("/c/arena/rules/publish/", OWNER, OWNER),
    Address("/c/arena/rules/draft/", OWNER),
    Address("/c/arena/rules/draft/questions/", OWNER, OWNER),
    Address("/c/arena/rules/draft/edit/basics/", OWNER, OWNER),
    Address("/c/arena/rules/draft/remove/pools/hp/", OWNER, OWNER),
    Address("/c/arena/rules/draft/arrange/", NO, OWNER),
    Address("/c/arena/rules/draft/bench/", OWNER, OWNER),
    Address("/c/arena/rules/draft/bench/odds/", OWNER),
    Address("/c/arena/rules/draft/bench/fight/", OWNER, OWNER),
    Address("/c/arena/rules/versions/", READERS),
    Address("/c/arena/rules/versions/1/", READERS),
    Address("/c/arena/rules/versions/1.toml", READERS),
    Address("/c/arena/rules/versions/1/go-back/", NO, OWNER),
    Address("/c/arena/join/", NO, Readers(SIGNED_IN)),
    Address("/c/arena/settings/", OWNER, OWNER),
    Address("/c/arena/settings/discord/", OWNER, OWNER),
    Address("/c/arena/settings/appearance/", OWNER, OWNER),
    Address("/p/{picture}/small.webp", READERS),
    Address("/p/{picture}/large.webp", READERS),
    Address("/c/arena/settings/close/", NO, OWNER),
    Address("/c/arena/settings/reopen/", NO, OWNER),
    Address("/c/arena/members/", READERS),
    Address("/c/arena/members/away/", MEMBERS, MEMBERS),
    Address("/c/arena/members/leave/", MEMBERS, MEMBERS),
    Address("/c/arena/members/tokens/", MEMBERS, MEMBERS),
    Address("/c/arena/members/tokens/{token}/revoke/", NO, MEMBERS),
    Address("/c/arena/members/{rival}/", OWNER, OWNER),
    Address("/c/arena/members/{rival}/remove/", NO, OWNER),
    Address("/c/arena/members/{rival}/ban/", NO, OWNER),
    Address("/c/arena/members/{banned}/lift-ban/", NO, OWNER),
    Address("/c/arena/invitations/", NO, GMS),
    Address("/c/arena/invitations/{invitation}/revoke/", NO, GMS),
    # Rolls
    Address("/c/arena/roll/", READERS, MEMBERS),
    Address("/c/arena/roll/check/", MEMBERS, MEMBERS),
    Address("/c/arena/roll/requests/", READERS, GMS),
    Address("/q/{request}", READERS, MEMBERS),
    Address("/c/arena/rolls/", READERS),
    Address("/c/arena/rolls/export.csv", READERS),
    Address("/c/arena/rolls/export.json", READERS),
    Address("/c/arena/rolls/fairness/", READERS),
    Address("/c/arena/rolls/streams/{stream}.json", READERS),
    # Sheets
    Address("/c/arena/characters/", READERS),
    Address("/c/arena/characters/new/", MEMBERS, MEMBERS),
    Address("/c/arena/characters/approve/", NO, GMS),
    Address("/c/arena/characters/import/", GMS, GMS),
    Address("/c/arena/characters/claims/", GMS),
    Address("/c/arena/settings/profiles/", OWNER, OWNER),
    Address("/c/arena/settings/posts/", OWNER, OWNER),
    Address("/s/{sheet}", READERS),
    Address("/s/{sheet}.json", READERS),
    Address("/s/{sheet}/history/", READERS),
    Address("/s/{sheet}/v/{approved}/", READERS, GMS),
    Address("/s/{sheet}/v/{edit}/", INSIDERS, GMS),
    Address("/s/{sheet}/edit/", INSIDERS, INSIDERS),
    Address("/s/{sheet}/hand-over/", GMS, GMS),
    Address("/s/{sheet}/claim-link/", NO, GMS),
    Address("/s/{sheet}/portrait/", INSIDERS, INSIDERS),
    Address("/s/{sheet}/card/", READERS, INSIDERS),
    Address("/s/{sheet}.png", PUBLIC),
    Address("/s/{sheet}/preview.png", PUBLIC),
    Address("/s/{draft}.png", NOBODY),
    Address("/s/{npc}.png", NOBODY),
    Address("/s/{sheet}/submit/", NO, PLAYER),
    Address("/s/{sheet}/discard/", NO, PLAYER),
    Address("/s/{sheet}/retire/", NO, INSIDERS),
    Address("/s/{sheet}/restore/", NO, INSIDERS),
    Address("/s/{sheet}/apply/", PLAYER, PLAYER),
    Address("/s/{sheet}/applications/{application}/", INSIDERS, GMS),
    Address("/s/{sheet}/applications/{application}/withdraw/", NO, PLAYER),
    Address("/s/{sheet}/staff/", GMS, GMS),
    Address("/s/{sheet}/give/", GMS, GMS),
    Address("/s/{draft}", INSIDERS),
    Address("/s/{draft}/delete/", NO, PLAYER),
    Address("/s/{draft}.json", INSIDERS),
    Address("/s/{npc}", GMS),
    Address("/s/{npc}.json", GMS),
    Address("/s/{npc}/edit/", GMS, GMS),
    # The catalog and the bestiary
    Address("/c/arena/catalog/", READERS),
    Address("/c/arena/catalog.json", READERS),
    Address("/c/arena/catalog/new/", MEMBERS, MEMBERS),
    Address("/c/arena/catalog/import/", GMS, GMS),
    Address("/c/arena/catalog/examples/", NO, GMS),
    Address("/c/arena/catalog/history/", GMS),
    Address("/e/{entry}/history/", GMS),
    Address("/e/{entry}", READERS, GMS),
    Address("/e/{entry}/edit/", GMS, GMS),
    Address("/e/{entry}/withdraw/", NO, GMS),
    Address("/e/{secret_entry}", GMS, GMS),
    Address("/e/{proposed_entry}", INSIDERS, GMS),
    Address("/e/{proposed_entry}/edit/", INSIDERS, INSIDERS),
    Address("/c/arena/bestiary/", GMS),
    Address("/c/arena/bestiary.csv", GMS),
    Address("/c/arena/bestiary/new/", GMS, GMS),
    Address("/c/arena/bestiary/import/", GMS, GMS),
    Address("/c/arena/bestiary/blank.csv", GMS),
    # A battle that the player is gathering
    Address("/c/arena/battles/", READERS),
    Address("/c/arena/battles/new/", MEMBERS, MEMBERS),
    Address("/c/arena/encounters/", MEMBERS),
    Address("/c/arena/encounters/new/", GMS, GMS),
    Address("/c/arena/encounters/{encounter}/", MEMBERS, MEMBERS),
    Address("/c/arena/encounters/{encounter}/edit/", GMS, GMS),
    Address("/c/arena/encounters/{encounter}/npcs/?character={npc}", NO, GMS),
    Address("/c/arena/encounters/{encounter}/npcs/{encounter_npc}/remove/", NO, GMS),
    Address("/c/arena/encounters/{encounter}/publish/", NO, GMS),
    Address("/c/arena/encounters/{encounter}/open/", NO, GMS),
    Address("/c/arena/encounters/{encounter}/delete/", NO, GMS),
    Address("/c/arena/encounters/{encounter}/who-would-win/", GMS, GMS),
    Address("/b/{lobby}/who-would-win/", NO, MEMBERS),
    Address("/b/{lobby}", READERS),
    Address("/b/{lobby}/join/", MEMBERS, MEMBERS),
    Address("/b/{lobby}/terms/", INSIDERS, INSIDERS),
    Address("/b/{lobby}/terms/0/accept/", NO, MEMBERS),
    Address("/b/{lobby}/challenges/", NO, INSIDERS),
    Address("/b/{lobby}/challenges/{rival}/decline/", NO, INSIDERS),
    Address("/b/{lobby}/seats/{seat}/leave/", NO, INSIDERS),
    Address("/b/{lobby}/seats/move/", NO, INSIDERS),
    Address("/b/{lobby}/start/", NO, INSIDERS),
    Address("/b/{lobby}/call-off/", NO, INSIDERS),
    # A battle under way. A player's use of a GM's power is a request.
    Address("/b/{battle}", READERS),
    Address("/b/{battle}/card/", READERS, GMS),
    Address("/b/{battle}.png", PUBLIC),
    Address("/b/{battle}/preview.png", PUBLIC),
    Address("/b/{battle}.json", READERS),
    Address("/b/{battle}/news/0/", READERS),
    Address("/b/{battle}/log/1/", READERS),
    Address("/b/{battle}/transcript/bbcode/", READERS),
    Address("/b/{battle}/1/", READERS, INSIDERS),
    Address("/b/{battle}/2/", READERS, GMS),
    Address("/b/{battle}/join/", MEMBERS, MEMBERS),
    Address("/b/{battle}/act/?as=InsideMira&do=pass", NO, INSIDERS),
    Address("/b/{battle}/refresh/?as=InsideMira&do=pass", NO, INSIDERS),
    Address("/b/{battle}/odds/?as=InsideMira", INSIDERS),
    Address("/b/{battle}/orders/?as=InsideVex", PLAYER, PLAYER),
    Address("/b/{battle}/advance/?as=InsideVex", PLAYER, PLAYER),
    Address("/b/{battle}/tactics/", GM, GM),
    Address("/b/{battle}/round/", NO, GM),
    Address("/b/{battle}/carry-on/", NO, INSIDERS),
    Address("/s/{sheet}/orders/", PLAYER, PLAYER),
    Address("/b/{battle}/1/challenge/", INSIDERS, INSIDERS),
    Address("/b/{battle}/copied/", NO, INSIDERS),
    Address("/b/{battle}/thread/", GMS, GMS),
    Address("/b/{battle}/notes/", GMS, GMS),
    Address("/b/{battle}/tools/", INSIDERS),
    Address("/b/{battle}/tools/power/?do=set:InsideVex", INSIDERS, INSIDERS),
    Address("/b/{battle}/tools/give/?to=InsideVex", INSIDERS, INSIDERS),
    Address("/b/{battle}/tools/reveal/", GMS, GMS),
    Address("/b/{battle}/rematch/", NO, INSIDERS),
    Address("/b/{battle}/tools/undo/", INSIDERS, INSIDERS),
    Address("/b/{battle}/tools/hand-over/", INSIDERS, INSIDERS),
    Address("/b/{battle}/tools/deadlines/", INSIDERS, INSIDERS),
    Address("/b/{battle}/disputes/{dispute}/", INSIDERS, INSIDERS),
    Address("/b/{battle}/disputes/{dispute}/withdraw/", NO, PLAYER),
    Address("/b/{battle}/requests/{proposal}/agree/", NO, INSIDERS),
    Address("/b/{battle}/requests/{proposal}/turn-down/", NO, INSIDERS),
    Address("/b/{battle}/waits/{wait}/extend/", NO, INSIDERS),
]

API = [
    Address("/api/v1/me/", ANY_MEMBER),
    Address("/api/v1/rolls/", NO, ANY_MEMBER),
    Address("/api/v1/characters/", ANY_MEMBER),
    Address("/api/v1/characters/{sheet}/", MEMBERS),
    Address("/api/v1/characters/{draft}/", INSIDERS),
    Address("/api/v1/characters/{npc}/", GMS),
    Address("/api/v1/battles/", ANY_MEMBER),
    Address("/api/v1/battles/{battle}/", MEMBERS),
    Address("/api/v1/battles/{battle}/log/", MEMBERS),
    Address("/api/v1/battles/{battle}/odds/", NO, PLAYER),
    Address("/api/v1/battles/{battle}/act/", NO, PLAYER),
    Address("/api/v1/battles/{battle}/instructions/?fighter=InsideVex", PLAYER),
    Address("/api/v1/battles/{battle}/orders/", NO, PLAYER),
    Address("/api/v1/battles/{battle}/advance/", NO, PLAYER),
    Address("/api/v1/battles/{battle}/take-back/", NO, PLAYER),
    Address("/api/v1/battles/{battle}/tactics/", NO, GM),
    Address("/api/v1/battles/{battle}/round/", NO, GM),
    Address("/api/v1/battles/{battle}/carry-on/", NO, MEMBERS),
    Address("/api/v2/", NOBODY, NOBODY),
]

ADDRESSES = SITE + LINKS + COMMUNITY + API
