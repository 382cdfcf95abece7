"""An honest host passes the audit, and each way of cheating is caught and named."""
import copy
import email.policy
import hashlib
import hmac
import json
import mailbox
import os
import re
import shutil
import subprocess
import textwrap
import unicodedata
import unittest

from club import ALICE, BOB, SEED, Club, scenario, text_of

TURNS = [
    (ALICE, "Wolves deploy 38,28\nFoxes deploy 44,20\nsay Bonne chance, à bientôt"),
    (ALICE, "Wolves move 37,28\nFoxes move 42,20"),
    (BOB, "Vanguard run 34,24\nEscort move 20,24"),
    (ALICE, "Wolves fire at Vanguard\nFoxes fire at Vanguard"),
    (BOB, "Escort run 30,24"),
]
OTHER_TURNS = TURNS[:2] + [(BOB, "Vanguard run 34,22\nEscort move 20,24")] + TURNS[3:]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def keyed(key, text):
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def squeeze(text):
    return "".join(c for c in unicodedata.normalize("NFC", text)
                   if c > " " and c != ">" and unicodedata.category(c)[0] != "Z")


def roll_again(ledger):
    """Makes every seal, stamp and die follow from the orders, as docs/ledger.md says."""
    stamp = ledger["commitment"]
    for turn in ledger["turns"]:
        secret = keyed(ledger["seed"], f"secret {turn['turn']}")
        turn["seal"] = keyed(secret, "orders\n" + turn["orders"])
        turn["stamp"] = stamp = sha256(stamp + turn["seal"] + turn["salt"])
        for key, rolls in ((turn["key"], turn["rolls"]), (secret, turn["secret_rolls"])):
            for roll in rolls:
                drawn = keyed(keyed(key, "dice " + stamp), f"roll {roll['n']}")
                roll["value"] = int(drawn[:15], 16) % roll["sides"] + 1


class Game:
    """The lane, played by mail, with every mail that each player got."""

    def __init__(self, turns, like=None, seed=SEED):
        self.club = Club(maps="no")
        self.key_file = self.club.path("signing.key")
        if like:
            shutil.copy(like.key_file, self.key_file)
        self.mails = {ALICE: [], BOB: []}
        self.club.new("lane", scenario("lane"), seed=seed, partisans=ALICE, convoy=BOB)
        self.collect()
        self.play(turns)

    def collect(self):
        self.club.serve()
        for address, mails in self.mails.items():
            mails += self.club.mail(address)

    def play(self, turns):
        for address, orders in turns:
            self.club.reply(self.mails[address][-1], orders + "\nready")
            self.collect()

    def finish(self):
        self.running = self.club.ledger("lane")
        self.club.run("end", "lane")
        self.collect()
        self.ledger = self.club.ledger("lane")
        return self

    def signed(self, address, kind="", turn=r"\d+"):
        wanted = re.compile(rf"mail: {kind}\w*; game: lane; seat: \d; turn: {turn};")
        return [mail for mail in self.mails[address] if wanted.search(text_of(mail))]

    def paths(self, *which):
        return [mail.path for mail in self.signed(*which)]


class AuditTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.game = Game(TURNS).finish()
        cls.addClassCleanup(cls.game.club.close)
        cls.other = Game(OTHER_TURNS, like=cls.game).finish()
        cls.addClassCleanup(cls.other.club.close)

    def setUp(self):
        self.club = self.game.club
        self.ledger = copy.deepcopy(self.game.ledger)
        self.turns = self.ledger["turns"]

    def audit(self, ledger, mails, status):
        done = self.club.run("audit", self.club.file("l.json", json.dumps(ledger)), *mails,
                             status=status)
        return " ".join((done.stdout + done.stderr).split())

    def assert_passes(self, *phrases, ledger=None, mails=()):
        said = self.audit(ledger or self.ledger, mails, 0)
        for phrase in phrases:
            self.assertIn(phrase, said)
        return said

    def assert_caught(self, *phrases, ledger=None, mails=(), verdict="FAILED"):
        said = self.audit(ledger or self.ledger, mails, 1)
        for phrase in (*phrases, "Verdict: " + verdict):
            self.assertIn(phrase, said)

    def rewritten(self, mail, text, **encoding):
        mail = copy.deepcopy(mail)
        mail.get_body(("plain",)).set_content(text, **encoding)
        return self.club.file("rewritten.eml", mail.as_bytes(policy=email.policy.SMTP))

    def signed_anew(self, mail, old, new):
        """What a host who holds the key could send."""
        text, block = text_of(mail).replace(old, new).split("[proof ")
        block = "[proof " + block.split("signature:")[0]
        block = re.sub(r"text: \w+", "text: " + sha256(squeeze(text)), block)
        signature = subprocess.check_output(
            ["openssl", "pkeyutl", "-sign", "-rawin", "-inkey", self.game.key_file,
             "-in", self.club.file("block", squeeze(block))])
        return self.rewritten(mail, f"{text}{block}signature: {signature.hex()};\n")

    def test_an_honest_game_passes(self):
        said = self.assert_passes("Verdict: PASSED", "The host chose the seed",
                                  "Turn 6: ended the game", "partisans scored", "convoy scored")
        self.assertNotIn("provisional", said)

    def test_the_documented_sums_give_the_same_ledger(self):
        roll_again(self.ledger)
        self.assertEqual(self.ledger, self.game.ledger)

    def test_the_manuals_openssl_lines_give_the_key_and_the_roll(self):
        with open("docs/audit.md") as page:
            lines = re.search(r"```sh\n(.*?)```", page.read(), re.S).group(1)
        turn = next(turn for turn in self.turns if len(turn["rolls"]) >= 7)
        printed = subprocess.check_output(
            ["sh", "-c", lines], text=True,
            env=dict(os.environ, KEY=turn["key"], STAMP=turn["stamp"]))
        self.assertEqual(printed.split(), [self.turns[turn["turn"] - 1]["key"],
                                           str(turn["rolls"][6]["value"])])

    def test_mails_as_files_an_mbox_and_a_maildir(self):
        mails = self.game.mails[ALICE]
        boxes = [os.path.join(self.club.folder, name) for name in ("mbox", "maildir")]
        for box in mailbox.mbox(boxes[0]), mailbox.Maildir(boxes[1]):
            for mail in mails + [self.club.answer(mails[0], "ready")]:
                box.add(mail.as_bytes())
            box.close()
        for given in [mail.path for mail in mails], boxes[:1], boxes[1:]:
            self.assert_passes("commitment of your invitation", "last receipt in 3 turns",
                               "7 reports tell, word for word", mails=given)

    def test_orders_with_no_receipt_are_pointed_out(self):
        self.assertNotIn("no receipt", self.assert_passes(mails=self.game.paths(BOB)))
        self.assert_passes("In 2 turns, the ledger has orders for you with no receipt",
                           mails=self.game.paths(BOB, "report", "[02468]"))

    def test_a_running_game_is_provisional_and_keeps_its_secrets(self):
        self.assert_passes("Verdict: provisional", ledger=self.game.running,
                           mails=self.game.paths(BOB, "", "[0-5]"))
        early = Game(TURNS[:3])
        self.addCleanup(early.club.close)
        early.club.orders("partisans", "Wolves move 40,30", game="lane")
        ledger = early.club.run("ledger", "lane").stdout
        for secret in SEED, "Wolves", "Foxes", "orders", "secret_rolls", "scenario", "38,28":
            self.assertNotIn(secret, ledger)

    def test_a_changed_roll(self):
        for ledger in self.ledger, copy.deepcopy(self.game.running):
            roll = ledger["turns"][3]["rolls"][0]
            roll["value"] = roll["value"] % 6 + 1
            self.assert_caught("turn 3, roll 1, the roll was changed", ledger=ledger)

    def test_a_changed_secret_roll(self):
        roll = self.turns[0]["secret_rolls"][0]
        roll["value"] = roll["value"] % roll["sides"] + 1
        self.assert_caught("turn 0, secret roll 1, the roll was changed")

    def test_a_dropped_roll(self):
        last = self.turns[2]["rolls"].pop()
        self.assert_caught(f"turn 2, roll {last['n']}, a roll is missing")
        del self.turns[2]["rolls"][0]
        self.assert_caught("turn 2, roll 1, a roll is missing")

    def test_an_added_roll_even_with_its_true_value(self):
        rolls = self.turns[3]["rolls"]
        rolls.append(dict(rolls[-1], n=len(rolls) + 1))
        roll_again(self.ledger)
        self.assert_caught(f"turn 3, roll {len(rolls)}, the ledger has a roll that the rules")

    def test_a_changed_purpose_or_roller(self):
        for member, value in ("for", "skill-check"), ("unit", "Escort"), ("side", "partisans"):
            ledger = copy.deepcopy(self.ledger)
            ledger["turns"][3]["rolls"][0][member] = value
            self.assert_caught("turn 3, roll 1, the purpose was changed", ledger=ledger)

    def test_a_changed_order(self):
        self.turns[3]["orders"] = self.turns[3]["orders"].replace("34,24", "34,25")
        self.assert_caught("The orders of turn 3 do not fit its seal")

    def test_a_hidden_unit_moved_afterward(self):
        self.turns[1]["orders"] = self.turns[1]["orders"].replace("44,20", "44,19")
        self.assert_caught("The orders of turn 1 do not fit its seal")
        moved = Game([(ALICE, "Wolves deploy 38,28\nFoxes deploy 44,19")] + TURNS[1:],
                     like=self.game)
        self.addCleanup(moved.club.close)
        self.assert_caught("The stamp of turn 1", "rebuilt", ledger=moved.finish().ledger,
                           mails=self.game.paths(BOB))

    def test_a_changed_scenario_or_rulebook(self):
        for member in "scenario", "rulebook":
            self.assert_caught(f"The {member} is not the one that was sealed",
                               ledger=dict(self.ledger, **{member: self.ledger[member] + ";"}))

    def test_a_changed_name_or_a_hidden_choice_of_seed(self):
        for change in {"game": "other"}, {"seed_chosen": False}, {"seats": ["a", "b"]}:
            self.assert_caught("not those sealed in turn 0", ledger=dict(self.ledger, **change))

    def test_a_changed_seed(self):
        self.assert_caught("The seed is not the one", ledger=dict(self.ledger, seed="f" * 64))

    def test_a_changed_key_seal_stamp_or_salt(self):
        for member, phrase in (("key", "The key of turn 2"), ("seal", "The stamp of turn 2"),
                               ("stamp", "The stamp of turn 2"), ("salt", "a salt in turn 2")):
            ledger = copy.deepcopy(self.ledger)
            ledger["turns"][2][member] = "0" * 64
            self.assert_caught(phrase, ledger=ledger)

    def test_a_changed_result(self):
        self.ledger["result"]["score"]["convoy"] += 1
        self.assert_caught("The result after turn 6 was changed")

    def test_turns_dropped(self):
        self.turns.pop()
        self.assert_caught("stops at turn 5, when the game was not over")
        del self.turns[2]
        self.assert_caught("Where turn 2 should be, the ledger has turn 3")

    def test_turns_swapped(self):
        self.turns[2], self.turns[4] = self.turns[4], self.turns[2]
        self.assert_caught("Where turn 2 should be, the ledger has turn 4")
        self.turns[2]["turn"], self.turns[4]["turn"] = 2, 4
        self.assert_caught("The key of turn 2")

    def test_a_consistent_ledger_rebuilt_from_other_orders(self):
        rebuilt = self.other.ledger
        self.assert_passes("Verdict: PASSED", ledger=rebuilt)
        self.assert_caught("orders for convoy in turn 3 are not those of the receipt",
                           ledger=rebuilt, mails=self.game.paths(BOB))
        self.assert_caught("The stamp of turn 3", "rebuilt from other orders",
                           ledger=rebuilt, mails=self.game.paths(ALICE))

    def test_a_consistent_ledger_from_another_seed(self):
        reseeded = Game([], like=self.game, seed="ab" * 32)
        self.addCleanup(reseeded.club.close)
        self.assert_caught("another commitment", ledger=reseeded.finish().ledger,
                           mails=self.game.paths(ALICE, "report", "0"))

    def test_two_players_shown_different_games(self):
        self.assert_caught("turn 3", "Two players were shown different games",
                           mails=self.game.paths(BOB) + self.other.paths(ALICE))

    def test_a_turn_rolled_again_after_a_restore(self):
        game = Game(TURNS[:2])
        self.addCleanup(game.club.close)
        backup = os.path.join(game.club.folder, "backup")
        game.club.run("backup", backup)
        game.play(TURNS[2:3])
        first_time = game.paths(ALICE)
        game.club.run("restore", backup)
        game.club.run("resume", "lane")
        game.club.orders("convoy", OTHER_TURNS[2][1] + "\nready", game="lane")
        game.finish()
        self.assert_passes("restored the game from a backup", "entered orders for convoy",
                           ledger=game.ledger)
        self.assert_caught("turn 3", "restored from a backup, and that turn was rolled again",
                           ledger=game.ledger, mails=first_time)
        self.assert_caught("two different stamps for turn 3", "rolled again",
                           ledger=game.ledger, mails=game.paths(ALICE))

    def test_a_signed_report_that_lies(self):
        mail, = self.game.signed(BOB, "report", "3")
        self.assert_passes(mails=[self.signed_anew(mail, "Vanguard", "Vanguard")])
        self.assert_caught("The report of turn 3", "does not tell what happens",
                           mails=[self.signed_anew(mail, "Escort", "Escorts")])

    def test_a_report_that_signs_for_other_orders_than_were_played(self):
        mail, = self.game.signed(BOB, "report", "3")
        orders = re.search(r"orders: (\w{64});", text_of(mail)).group(1)
        self.assert_caught("orders for convoy in turn 3 are not those",
                           mails=[self.signed_anew(mail, orders, sha256(""))])

    def test_a_signature_survives_a_providers_handling(self):
        mail, = self.game.signed(BOB, "report", "1")
        text = text_of(mail)
        self.assertIn("à bientôt", text)
        wrapped = "\n".join(textwrap.fill(line, 40) for line in text.splitlines())
        for changed, encoding in (
                (wrapped, {"cte": "quoted-printable"}),
                (unicodedata.normalize("NFD", text), {"cte": "base64"}),
                (text.replace("  ", "\u00a0 "), {"charset": "utf-16", "cte": "base64"}),
                (f"EXTERNAL MAIL\n\n{text}\n--\nScanned for viruses\n", {})):
            self.assert_passes("1 report tells",
                               mails=[self.rewritten(mail, changed, **encoding)])

    def test_a_player_cannot_frame_the_host(self):
        mail, = self.game.signed(BOB, "report", "3")
        stamp = self.turns[3]["stamp"]
        for old, new, phrase in (("Escort", "Escorts", "is not what the referee signed"),
                                 (stamp, stamp[::-1], "signature on")):
            self.assert_caught(phrase, verdict="NOT PROVED",
                               mails=[self.rewritten(mail, text_of(mail).replace(old, new))])

    def test_mails_that_prove_nothing(self):
        self.assert_caught("None of the mails", verdict="NOT PROVED",
                           mails=[self.club.file("note.eml", "Subject: hello\n\nhello\n")])
        self.assert_caught("Ask the host for a newer one", verdict="NOT PROVED",
                           ledger=self.game.running, mails=self.game.paths(BOB))
        self.assert_caught("signed with another key", mails=self.game.paths(BOB),
                           ledger=dict(self.ledger, signing_key="1" * 64))

    def test_a_malformed_ledger_names_its_fault(self):
        self.turns[2]["rolls"][0]["sides"] = 0
        self.assertIn('in turn 2, "sides" must be', self.audit(self.ledger, [], 1))
        self.assertIn("a later fieldpost", self.audit(dict(self.ledger, format=3), [], 1))
        cut = self.club.file("cut.json", json.dumps(self.ledger)[:500])
        self.assertIn("is not JSON", self.club.run("audit", cut, status=1).stderr)

    def test_a_ledger_saved_as_utf_16(self):
        saved = self.club.file("windows.json", json.dumps(self.ledger).encode("utf-16"))
        self.assertIn("PASSED", self.club.run("audit", saved).stdout)
