"""A league on a forum, on webhooks and on the public page."""
import json
import re

from club import ALICE, BOB, CAROL
from forum_club import TOPIC, ForumTest
from league import LeagueTest
from mock_discourse import Discourse
from mock_nodebb import NodeBB
from mock_webhooks import PATHS, Webhooks
from web import WebTest

HOSTILE = "<b>```*x*"


class OnForum:
    def test_tables_have_a_topic_and_members_ask_and_leave_by_private_message(self):
        forum = self.open_forum()
        self.found(["club:alice", "club:bob", CAROL], "--forum", TOPIC)
        self.club.serve()
        topic, = (topic for topic in forum.topics if "spring: results" in topic.title)
        self.assertIn("alice has a bye", self.news(topic))
        room = forum.conversation("alice")
        self.assertIn("You have a bye this round", self.news(room))
        self.tell_in(room, "alice", "standings please")
        self.assertIn("Club ratings", self.news(room))
        self.tell_in(self.room("bob", "spring-1a"), "bob", "withdraw from spring")
        self.assertEqual(self.news(topic), "")
        self.tell_in(forum.conversation("bob", "Messages"), "bob", "withdraw from spring")
        self.assertIn("carol beat bob by forfeit", self.news(topic))
        self.tell_in(room, "alice", "withdraw from spring")
        self.assertIn("You have withdrawn", self.news(room))
        self.assertIn("won by carol", self.news(topic))
        self.assertNotIn(CAROL, "".join(topic.texts()))
        self.assert_whole_and_once()

    def tell_in(self, room, member, text):
        self.forum.write(room, member, text)
        self.club.serve()


class OnDiscourse(OnForum, ForumTest, LeagueTest):
    MAKE = Discourse


class OnNodeBB(OnForum, ForumTest, LeagueTest):
    MAKE = NodeBB


class Elsewhere(WebTest, LeagueTest):
    def test_each_webhook_gets_every_table_and_every_rounds_games(self):
        hooks = Webhooks()
        self.addCleanup(hooks.close)
        club = self.start_league(
            [f"{HOSTILE} <{ALICE}>", BOB], "--twice",
            *(word for kind in PATHS for word in ("--webhook", hooks.address(kind))))
        club.run("end", "spring-1a")
        club.serve()
        posts = hooks.take()
        self.assertEqual(hooks.refused, [])
        for kind in PATHS:
            texts = [json.dumps(post.payload) for post in posts if post.kind == kind]
            tables = [text for text in texts if "W-D-L" in text]
            self.assertEqual(len(tables), 2)
            self.assertEqual(tables[0].count("```"), 2)
            self.assertTrue(any("spring-2a: " in text for text in texts if text not in tables))

    def test_the_public_page_shows_only_what_the_host_has_put_there(self):
        web = self.open_web()
        self.assertIn("No league or campaign", web.ask("/club").body.decode())
        self.club.new("private")
        self.assertIn(f"{web.url}/club", self.found([f"a{HOSTILE} <{ALICE}>", BOB]).stdout)
        for name, page in (("hidden", "none"), ("cup", "links")):
            self.club.run("league", name, ALICE, BOB, "--scenario", "bridge", "--page", page)
        answer = web.ask("/club")
        page = answer.body.decode()
        self.assertIn("spring-1a: a&lt;b&gt;```*x* v bob, turn 1", page)
        self.assertNotRegex(page, "private|hidden|@|<b>")
        self.assertEqual(re.findall(r'href="(.*?)"', page),
                         ["data:,", "club.css", "./#" + web.token("public", "cup-1a")])
        self.assertEqual(web.ask("/club.css").headers.get_content_type(), "text/css")
        self.assertEqual(
            web.ask("/club", headers={"If-None-Match": answer.headers["ETag"]}).status, 304)
        self.assertEqual(web.ask("/club", body="x").status, 405)
        # The web's worker starts what follows a game, with no daemon running.
        for text in ("resign", "confirm resign"):
            web.call("orders?turn=1", web.token("german", "spring-1a"), text)
        self.assertIn("spring (league): won by bob", web.ask("/club").body.decode())
