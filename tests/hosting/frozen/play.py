"""What people do on the frozen site. The same steps record the release's answers and test today's."""

import secrets

GM, ADMINISTRATOR = "Gale", "Ada"
WITHHELD_PAGE = "/account/administration/withheld/"
BREATHS = ("Slow Breath", "Quick Breath")  # catalog entries with cooldowns of 2 and 1 in 7ce1d01
ENDS_A_TURN = ("end_turn", "end", "pass", "defend")


class Battle:
    def __init__(self, site, name):
        self.site, self.name, self.known = site, name, site.known["battles"][name]
        self.url, self.address = f"/b/{self.known['id']}", f"battles/{self.known['id']}/"

    def read(self, who=GM, path=""):
        return self.site.api(self.known["community"], who, self.address + path)

    def log(self, who=GM):
        page = self.read(who, "log/")
        entries = page["entries"]
        while page["next"]:
            page = self.read(who, f"log/?after={entries[-1]['number']}")
            entries += page["entries"]
        return entries

    def awaited(self):
        """The fighter, their player and the battle as that player sees it; or None if nobody is awaited."""
        room = self.read()
        scene = room["scene"]
        if scene["over"] or not scene["waiting"]:
            return None
        fighter = scene["waiting"][0]
        owner = next(card["owner"] for card in scene["cards"] if card["name"] == fighter)
        player = room["players"][owner or fighter]
        return fighter, player, room if player == GM else self.read(player)

    def act(self, fighter, player, room, offer):
        arguments = _least(offer["fields"]) | offer["suggested"] | offer["fixed"]
        move = {"fighter": fighter, "action": offer["action"], "args": arguments}
        move |= {"based_on": room["head"], "key": secrets.token_hex(8)}
        return self.site.call(self.known["community"], player, f"{self.address}act/", move)

    def play(self, moves):
        """Attack where that is possible. Returns how many moves were made before nobody was awaited."""
        for made in range(moves):
            if not (turn := self.awaited()):
                return made
            fighter, _, room = turn
            legal = [
                each
                for each in room["offers"][fighter]
                if not each["why_not"] and each["action"] != "forfeit"
            ]
            legal.sort(key=lambda offer: (not offer["attack"], offer["action"] not in ENDS_A_TURN))
            played = any(self.act(*turn, offer).status == 201 for offer in legal)
            assert played, f"{self.name}: none of {fighter}'s {len(legal)} offers can be played"
        return moves

    def breathe(self, rounds=3, moves=30):
        """Use each entry as soon as it is ready. Returns, by fighter, what was ready before each move.

        No die has a say in that, so it must come out the same in every release.
        """
        seen, first = {}, None
        for _ in range(moves):
            fighter, _, room = turn = self.awaited()
            first = room["scene"]["round"] if first is None else first
            if (elapsed := room["scene"]["round"] - first) >= rounds:
                break
            legal = {
                offer["fixed"].get("ability", offer["action"]): offer
                for offer in room["offers"][fighter]
                if not offer["why_not"]
            }
            ready = [name for name in BREATHS if name in legal]
            seen.setdefault(fighter, []).append(f"round +{elapsed}: {', '.join(ready) or 'nothing'}")
            choices = [legal[name] for name in (*ready, *ENDS_A_TURN) if name in legal]
            assert choices, f"{self.name}: {fighter} cannot end the turn with any of {list(legal)}"
            self.act(*turn, choices[0]).ok()
        return seen

    def submit(self, who, page, action="", having=None, **values):
        browser = self.site.browser(who)
        return browser.submit(browser.get(self.url + page).form(action, having), **values)

    def accept(self):
        """The host's entries were copied by the release, and the newcomer's come from the catalog now."""
        self.submit("Birch", f"/join/?character={self.known['newcomer']}", "/join/")
        return self

    def undo(self, to):
        self.submit(GM, f"/tools/undo/?to={to}", having="why", to=to, why="A slip")
        return self


def _least(fields):
    """A value for each field that has to have one."""
    values = {}
    for each in fields:
        if each["optional"] or each["default"] not in (None, []):
            continue
        options = [key for key in each.get("options", ()) if key not in each["barred"]]
        if each["type"] == "several":
            values[each["key"]] = options[: each["least"]]
        elif options:
            values[each["key"]] = options[0]
    return values


def restore_everything(site):
    """Press each Restore on the administrator's page, and count them."""
    browser = site.browser(ADMINISTRATOR)
    forms = browser.open(WITHHELD_PAGE).forms("/restore/")
    for form in forms:
        browser.submit(form)
    assert not browser.open(WITHHELD_PAGE).forms("/restore/")
    return len(forms)


def sightings(site, words):
    """Where each word shows, of all the places where withheld text once did: as [reader, address]."""
    found = {word: [] for word in words}
    for reader, address in site.known["places"]:
        if address.startswith("/"):
            text = site.browser(reader).get(address).text
        else:
            community, path = address.split(":")
            text = site.call(community, reader, path).text
        for word in words:
            if word in text:
                found[word].append([reader, address])
    return found
