"""NodeBB's API, from its routes and from what version 4.11.2 answers."""
import html

from mock_forum import CATEGORY, CATEGORY_SLUG, KEY, PASSWORD, REFEREE, Forum, Refusal

POSTS_A_PAGE, MESSAGES_A_PAGE = 20, 50
BROWSERS_ONLY = ("/api/config", "/api/v3/utilities/login", "/api/post/upload")


def wrapped(response, status=200):
    return status, {"status": {"code": "ok", "message": "OK"}, "response": response}


def rendered(text):
    return f"<p>{html.escape(text)}</p>\n"


class NodeBB(Forum):
    KIND = "nodebb"
    SHORTEST_POST, LONGEST_POST, SHORTEST_MESSAGE, LONGEST_MESSAGE = 8, 32767, 1, 1000
    ROUTES = [("GET", r"/api/self", "current_user"),
              ("GET", r"/api/user/([^/]+)", "user"),
              ("GET", rf"/api/user/{REFEREE}/topics", "own_topics"),
              ("GET", r"/api/v3/categories", "categories"),
              ("GET", r"/api/post-queue", "post_queue"),
              ("GET", r"/api/v3/chats", "rooms"),
              ("POST", r"/api/v3/chats", "create_room"),
              ("GET", r"/api/v3/chats/(\d+)", "room"),
              ("POST", r"/api/v3/chats/(\d+)", "chat"),
              ("GET", r"/api/v3/chats/(\d+)/messages", "messages"),
              ("GET", r"/api/v3/chats/(\d+)/messages/(\d+)/raw", "raw_message"),
              ("GET", r"/api/v3/topics/(\d+)", "topic_summary"),
              ("GET", r"/api/topic/(\d+)", "topic"),
              ("GET", r"/api/v3/posts/(\d+)/raw", "raw_post"),
              ("POST", r"/api/v3/topics(?:/(\d+))?", "create_post"),
              ("GET", r"/api/config", "config"),
              ("POST", r"/api/v3/utilities/login", "login"),
              ("POST", r"/api/post/upload", "upload")]

    def settings(self):
        return {**super().settings(), "password": PASSWORD}

    def check_key(self, request):
        if request.path in BROWSERS_ONLY:
            return
        if request.headers["Authorization"] != f"Bearer {KEY}":
            raise Refusal(401, "A valid login session was not found.")
        # A request with a key leaves a session behind for a moment, which wants a form's token.
        if request.headers["Cookie"]:
            raise Refusal(403, "Forbidden")
        request.reply_headers["Set-Cookie"] = "express.sid=passing; Path=/"

    def error(self, status, words):
        return {"status": {"code": "bad-request", "message": words}, "response": {}}

    def next_number(self, members):
        """Rooms and topics are counted apart."""
        return len(self.topics if members is None else self.conversations) + 1

    def member(self, name):
        return {"uid": self.users[name], "username": name.title(), "userslug": name}

    def current_user(self, _):
        return 200, {**self.member(REFEREE),
                     "isAdminOrGlobalModeratorOrModerator": not self.queueing}

    def user(self, _, name):
        if name.lower() not in self.users:
            return 404, {"title": "[[global:404.title]]"}
        return 200, self.member(name.lower())

    def own_topics(self, _):
        return 200, {"topics": [{"tid": each.number, "title": html.escape(each.title)}
                                for each in reversed(self.topics)
                                if each.posts[0].author == REFEREE][:POSTS_A_PAGE]}

    def categories(self, _):
        return wrapped({"categories": [
            {"cid": -1, "name": "[[category:uncategorized]]", "slug": "../world"},
            {"cid": CATEGORY, "name": "War games", "slug": f"{CATEGORY}/{CATEGORY_SLUG}"}]})

    def post_queue(self, _):
        return 200, {"pagination": {"pageCount": 1}, "posts": [
            {"data": {"content": rendered(text)}, "user": self.member(REFEREE)}
            for _, _, text in self.queue]}

    def room_json(self, room):
        return {"roomId": room.number, "roomName": html.escape(room.title), "public": False,
                "messageCount": len(room.posts), "userCount": len(room.members)}

    def own_room(self, number):
        room = self.numbered(self.conversations, number)
        if REFEREE not in room.members:
            raise Refusal(403, "You do not have enough privileges for this action.")
        return room

    def rooms(self, request):
        start, count = request.number("start"), min(request.number("perPage", 20), 100)
        return wrapped({"nextStart": start + count, "rooms": [
            {**self.room_json(room),
             "users": [self.member(name) for name in room.members if name != REFEREE]}
            for room in self.latest_conversations()[start:start + count]]})

    def create_room(self, request):
        body = request.json()
        if len(body["roomName"]) > 50:
            raise Refusal(400, "Room name too long.")
        names = [name for name, uid in self.users.items() if uid in body["uids"]]
        return wrapped(self.room_json(self.open(body["roomName"], [REFEREE, *names])))

    def room(self, _, number):
        """Its users have no slugs."""
        room = self.own_room(number)
        return wrapped({**self.room_json(room), "users": [
            {"uid": self.users[name], "username": name.title()} for name in room.members]})

    def post_json(self, post):
        return {"timestamp": int(post.time * 1000), "edited": post.edited,
                "deleted": int(post.deleted), "content": rendered(post.text)}

    def message_json(self, post):
        return {**self.post_json(post), "mid": post.id, "messageId": post.id, "system": 0,
                "fromuid": self.users[post.author], "fromUser": self.member(post.author)}

    def chat(self, request, number):
        return wrapped(self.message_json(
            self.write(self.own_room(number), REFEREE, request.json()["message"])))

    def messages(self, request, number):
        """Pages count from the latest, but each is oldest first."""
        page = self.own_room(number).posts[::-1][request.number("start"):][:MESSAGES_A_PAGE]
        return wrapped({"messages": [self.message_json(post) for post in page[::-1]]})

    def raw_message(self, _, number, wanted):
        return wrapped({"content": next(post.text for post in self.own_room(number).posts
                                        if post.id == int(wanted))})

    def topic_summary(self, _, number):
        return wrapped({"postcount": len(self.numbered(self.topics, number).posts)})

    def topic(self, request, number):
        """A post that was queued stands where it was written."""
        first, *replies = sorted(self.numbered(self.topics, number).posts,
                                 key=lambda post: post.time)
        if request.query.get("sort") == ["newest_to_oldest"]:
            replies.reverse()
        page = [first, *replies][(request.number("page", 1) - 1) * POSTS_A_PAGE:][:POSTS_A_PAGE]
        return 200, {"mainPid": first.id, "postcount": len(replies) + 1,
                     "pagination": {"pageCount": len(replies) // POSTS_A_PAGE + 1},
                     "posts": [{**self.post_json(post), "pid": post.id,
                                "uid": self.users[post.author], "user": self.member(post.author)}
                               for post in page]}

    def raw_post(self, _, wanted):
        return wrapped({"content": next(post.text for topic in self.topics
                                        for post in topic.posts if post.id == int(wanted))})

    def create_post(self, request, number):
        body = request.json()
        topic = number and self.numbered(self.topics, number)
        if topic and topic.closed or not topic and body["cid"] != CATEGORY:
            raise Refusal(400, "The topic is locked, or the category does not exist.")
        self.check_length(body["content"], False)
        if self.queueing:
            self.queue.append((topic, body.get("title"), body["content"]))
            # Only a queued topic has a status of its own.
            return wrapped({"id": "reply-1" if topic else "topic-1", "queued": True},
                           200 if topic else 202)
        thread = topic or self.open(body["title"])
        post = self.write(thread, REFEREE, body["content"])
        return wrapped({**self.post_json(post), "tid": thread.number,
                        "pid" if topic else "mainPid": post.id})

    def config(self, request):
        session = (request.headers["Cookie"] or "express.sid=guest").partition("=")[2]
        request.reply_headers["Set-Cookie"] = f"express.sid={session}; Path=/"
        return 200, {"csrf_token": f"token-of-{session}"}

    def check_form(self, request, session):
        if (request.headers["Cookie"] != f"express.sid={session}" or
                request.headers["x-csrf-token"] != f"token-of-{session}"):
            raise Refusal(403, "Forbidden")

    def login(self, request):
        self.check_form(request, "guest")
        if request.json() != {"username": REFEREE, "password": PASSWORD}:
            raise Refusal(403, "Invalid login credentials")
        request.reply_headers["Set-Cookie"] = "express.sid=member; Path=/"
        return wrapped(self.member(REFEREE))

    def upload(self, request):
        self.check_form(request, "member")
        key = self.keep_upload(request.form()["files[]"])
        return wrapped({"images": [{"url": f"/assets/uploads/files/{key}", "name": key}]})
