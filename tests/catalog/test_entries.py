import pytest
from django.utils import timezone

from characters.models import CatalogEntry
from characters.services import fighting
from pbpsite.rules.rulesets import library
from pbpsite.rulesets.services import start_over
from tests.characters.cast import (
    POTION,
    SHEET_SYSTEMS,
    ability,
    address,
    decide,
    edit_form,
    make_character,
    make_entry,
    rebuild,
    rewrite,
    text,
    use_system,
)
from tests.look.posting import post_data

CATALOG = "/c/arena/catalog/"


def build(client, **values):
    return client.post(f"{CATALOG}new/", post_data(values))


def test_a_gms_entry_is_in_the_catalog_at_once(gm_client, client):
    build(gm_client, **POTION)
    assert "The user regains 5 HP." in text(client.get(CATALOG))


def test_the_preview_says_it_in_plain_words_before_it_has_a_name(gm_client):
    assert "The target takes 1d6 damage." in text(build(gm_client, preview=1, damage=[{"amount": "1d6"}]))
    assert not CatalogEntry.objects.exists()


def test_the_preview_names_the_block_that_is_unfinished(gm_client):
    blocks = [{"amount": "1"}, {"amount": "", "chance": "50"}]
    assert "Damage 2: Amount is needed." in text(build(gm_client, preview=1, damage=blocks))


def test_a_problem_is_beside_its_block(gm_client):
    response = build(gm_client, name="Zap", damage=[{"amount": "1d"}])
    assert list(response.context["form"].errors) == ["damage-0-amount"]


def test_free_text_needs_its_text(gm_client):
    assert "text" in build(gm_client, name="Trick", dice="1d20").context["form"].errors
    build(gm_client, name="Trick", dice="1d20", text="A feint.")
    assert CatalogEntry.objects.get().ability.free_text


def test_names_are_unique_whatever_their_case(gm_client, gm):
    make_entry(gm, **POTION)
    assert "name" in build(gm_client, **POTION | {"name": "POTION"}).context["form"].errors


def test_a_proposal_is_returned_rewritten_and_approved(player_client, player, gm_client, gm, rival_client):
    build(player_client, **POTION, secret=True)
    entry = CatalogEntry.objects.get()
    assert (entry.secret, gm.user.notices.get().url) == (False, entry.get_absolute_url())
    assert rival_client.get(entry.get_absolute_url()).status_code == 404
    decide(gm_client, entry, "return", comment="Too strong", based_on=1)
    assert "Too strong" in text(player_client.get(entry.get_absolute_url()))
    rebuild(player_client, entry, healing=[{"amount": "3"}])
    decide(gm_client, entry, based_on=3)
    assert "regains 3 HP" in text(rival_client.get(CATALOG))
    assert player.user.notices.count() == 2
    assert player_client.get(address(entry, "edit")).status_code == 403


def test_a_gm_cannot_approve_a_proposal_that_changed_under_them(player, player_client, gm_client):
    entry = make_entry(player, **POTION)
    rebuild(player_client, entry, healing=[{"amount": "500"}])
    assert "regains 500 HP" in text(decide(gm_client, entry, based_on=1))
    assert CatalogEntry.objects.get().is_waiting


def test_a_second_tab_is_told_what_it_would_replace(gm, gm_client):
    entry = make_entry(gm, **POTION)
    opened = edit_form(gm_client, entry)
    rebuild(gm_client, entry, text="Fizzy")
    assert "was changed to “Fizzy”" in text(rebuild(gm_client, entry, opened, text="Flat"))
    rebuild(gm_client, entry, opened, name="Tonic")
    saved = CatalogEntry.objects.get().ability
    assert (saved.name, saved.text) == ("Tonic", "Fizzy")


def test_a_gm_who_edits_a_proposal_does_not_approve_a_change_unseen(player, gm_client, player_client):
    entry = make_entry(player, **POTION)
    opened = edit_form(gm_client, entry)
    rebuild(player_client, entry, text="Also grants wishes")
    assert "Also grants wishes" in text(rebuild(gm_client, entry, opened, name="Tonic"))
    assert not CatalogEntry.objects.get().is_approved


def test_a_secret_entry_shows_only_where_it_was_given(gm_client, player_client, player):
    build(gm_client, **POTION, secret=True)
    entry, ash = CatalogEntry.objects.get(), make_character(player)
    for url in (CATALOG, "/c/arena/catalog.json", "/c/arena/characters/new/", entry.get_absolute_url()):
        assert "Potion" not in text(player_client.get(url))
    gm_client.post(address(ash, "give"), {"entry": entry.pk, "based_on": ash.revision})
    rewrite(player_client, ash, strength=1)
    assert ash.edit.kit == {entry.pk: 1}


def test_a_withdrawn_entry_enters_no_battle_until_it_is_restored(gm, gm_client, player, community):
    ash, entry = (
        make_character(player, gm=gm, abilities=[ability(community, **POTION)]),
        CatalogEntry.objects.get(),
    )
    gm_client.post(address(entry, "withdraw"), {"based_on": entry.revision})
    assert fighting.enter(ash, "one").abilities == []
    rebuild(gm_client, entry)
    assert fighting.enter(ash, "two").abilities[0].name == "Potion"


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_the_examples_are_marked_added_once_and_survive_the_form(key, community, gm_client):
    system = use_system(community, key)
    for _ in range(2):
        gm_client.post(f"{CATALOG}examples/")
    assert text(gm_client.get(CATALOG)).count(">Example<") == len(system.catalog.examples()) > 0
    for entry in CatalogEntry.objects.all():
        assert rebuild(gm_client, entry).status_code == 302
        assert CatalogEntry.objects.get(pk=entry.pk).ability == entry.ability


def test_rules_with_no_examples_offer_none(community, owner, gm_client):
    start_over(
        owner, library.from_text('format = "pbp-rules/1"\nname = "Bare"\nopen_table = true'), timezone.now()
    )
    assert "a few examples" not in text(gm_client.get(CATALOG))
    assert "come with no examples" in text(gm_client.post(f"{CATALOG}examples/", follow=True))


@pytest.mark.parametrize(
    "page", ["catalog/examples/", "catalog/import/", "bestiary/new/", "bestiary/import/"]
)
def test_players_are_kept_out_of_the_gms_pages(page, player_client):
    assert player_client.post(f"/c/arena/{page}").status_code == 403


def test_an_amount_is_worded_with_the_sheets_labels(gm, client):
    entry = make_entry(gm, name="Flask", damage=[{"amount": "1D6+2*focus"}])
    assert "takes 1d6 + 2 × Focus damage." in client.get(entry.get_absolute_url()).text


def test_an_edit_of_the_sheet_keeps_what_is_withdrawn(gm, gm_client, player, player_client, community):
    ash, entry = (
        make_character(player, gm=gm, abilities=[ability(community, 3, **POTION)]),
        CatalogEntry.objects.get(),
    )
    gm_client.post(address(entry, "withdraw"), {"based_on": entry.revision})
    rewrite(player_client, ash, description="Tall")
    assert ash.edit.kit == {entry.pk: 3}


def test_a_proposal_approved_while_it_is_edited_keeps_what_was_typed(player, player_client, gm_client):
    entry = make_entry(player, **POTION)
    decide(gm_client, entry, based_on=1)
    page = text(
        player_client.post(address(entry, "edit"), post_data(POTION | {"text": "Fizzy", "based_on": 1}))
    )
    assert "Fizzy" in page
    assert f'action="{CATALOG}new/"' in page
    assert CatalogEntry.objects.get().ability.text == ""


def test_the_form_and_the_saved_entry_both_point_out_likely_slips(gm_client):
    potion = {"name": "Potion", "targets": "enemy", "healing": [{"amount": "-5"}]}
    for page in (build(gm_client, preview=1, **potion), gm_client.get(build(gm_client, **potion).url)):
        assert "This heals the enemy." in text(page)
        assert "An amount of -5 does nothing" in text(page)
