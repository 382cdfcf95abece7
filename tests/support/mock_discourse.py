"""Discourse's API, from its OpenAPI definition and its controllers."""
import datetime

from mock_forum import CATEGORY, CATEGORY_SLUG, KEY, REFEREE, Forum, Refusal

CHUNK, LIST_PAGE = 20, 30


class Discourse(Forum):
    KIND = "discourse"
    SHORTEST_POST, SHORTEST_MESSAGE, LONGEST_MESSAGE = 20, 10, 32000
    ROUTES = [("GET", r"/session/current\.json", "current_user"),
              ("GET", r"/u/([^/]+)\.json", "user"),
              ("GET", r"/categories\.json", "categories"),
              ("GET", rf"/topics/private-messages(-sent)?/{REFEREE}\.json", "private_messages"),
              ("GET", r"/user_actions\.json", "user_actions"),
              ("GET", rf"/posts/{REFEREE}/pending\.json", "pending"),
              ("GET", r"/t/(\d+)\.json", "topic"),
              ("GET", r"/t/(\d+)/posts\.json", "topic_posts"),
              ("POST", r"/posts\.json", "create_post"),
              ("POST", r"/uploads\.json", "upload")]

    def check_key(self, request):
        if (request.headers["Api-Key"], request.headers["Api-Username"]) != (KEY, REFEREE):
            raise Refusal(403, "The API username or key is invalid.")

    def error(self, status, words):
        return {"errors": [words]}

    def next_number(self, members):
        return len(self.topics) + len(self.conversations) + 1

    def visible(self, number):
        return self.numbered(self.topics + self.latest_conversations(), number)

    def current_user(self, _):
        return 200, {"current_user": {"id": self.users[REFEREE], "username": REFEREE,
                                      "staff": False, "trust_level": 0 if self.queueing else 4}}

    def user(self, _, name):
        if name.lower() not in self.users:
            raise Refusal(404, "The requested URL or resource could not be found.")
        return 200, {"user": {"id": self.users[name.lower()], "username": name.lower()}}

    def categories(self, request):
        parent = {"id": 4, "name": "General", "slug": "general", "subcategory_ids": [CATEGORY]}
        if request.query.get("include_subcategories") == ["true"]:
            parent["subcategory_list"] = [
                {"id": CATEGORY, "name": "War games", "slug": CATEGORY_SLUG}]
        return 200, {"category_list": {"categories": [parent]}}

    def private_messages(self, request, sent):
        """The inbox leaves out a conversation in which only the referee has written."""
        listed = [each for each in self.latest_conversations()
                  if any((post.author == REFEREE) == bool(sent) for post in each.posts)]
        start = request.number("page") * LIST_PAGE
        return 200, {"topic_list": {"per_page": LIST_PAGE, "topics": [
            {"id": each.number, "title": each.title, "archetype": "private_message",
             "highest_post_number": len(each.posts), "allowed_user_count": len(each.members)}
            for each in listed[start:start + LIST_PAGE]]}}

    def user_actions(self, request):
        assert request.query == {"offset": ["0"], "username": [REFEREE], "filter": ["4"]}
        return 200, {"user_actions": [{"topic_id": each.number, "title": each.title}
                                      for each in reversed(self.topics)
                                      if each.posts[0].author == REFEREE][:LIST_PAGE]}

    def pending(self, _):
        return 200, {"pending_posts": [{"raw_text": text, "title": title}
                                       for _, title, text in self.queue]}

    def post_json(self, thread, post, raw):
        moment = datetime.datetime.fromtimestamp(post.time, datetime.timezone.utc)
        shown = {"id": post.id, "username": post.author, "user_id": self.users[post.author],
                 "created_at": moment.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
                 "cooked": "<p>not as typed</p>", "post_type": 1, "topic_id": thread.number,
                 "version": 1, "deleted_at": None, "user_deleted": post.deleted}
        if raw:
            shown["raw"] = "(post deleted by author)" if post.deleted else post.text
        return shown

    def topic(self, request, number):
        thread = self.visible(number)
        details = {} if thread.members is None else {
            "allowed_users": [{"id": self.users[name], "username": name}
                              for name in thread.members], "allowed_groups": []}
        return 200, {
            "id": thread.number, "title": thread.title, "closed": thread.closed,
            "archetype": "regular" if thread.members is None else "private_message",
            "archived": False, "deleted_at": None, "details": details,
            "post_stream": {"stream": [post.id for post in thread.posts],
                            "posts": [self.post_json(thread, post, "include_raw" in request.query)
                                      for post in thread.posts[:CHUNK]]}}

    def topic_posts(self, request, number):
        thread = self.visible(number)
        return 200, {"id": thread.number, "post_stream": {"posts": [
            self.post_json(thread, post, "include_raw" in request.query) for post in thread.posts
            if str(post.id) in request.query["post_ids[]"]][:CHUNK]}}

    def check_new_topic(self, body, members):
        titles = [each.title for each in self.topics]
        if members is None and (len(body["title"]) < 15 or body["title"] in titles):
            raise Refusal(422, "Title is too short, or has already been used")
        if members is None and body["category"] != CATEGORY:
            raise Refusal(403, "You are not permitted to view the requested resource.")
        if any(name not in self.users for name in members or []):
            raise Refusal(422, "One of the users could not be found.")

    def create_post(self, request):
        body = request.json()
        thread = members = None
        if "topic_id" in body:
            thread = self.visible(body["topic_id"])
            members = thread.members
            if thread.closed:
                raise Refusal(422, "Something has gone wrong. Perhaps this topic was closed?")
        else:
            if body.get("archetype") == "private_message":
                members = [REFEREE, *body["target_recipients"].lower().split(",")]
            self.check_new_topic(body, members)
        self.check_length(body["raw"], members is not None)
        if self.queueing and members is None:
            self.queue.append((thread, body.get("title"), body["raw"]))
            return 200, {"action": "enqueued", "success": True, "pending_count": len(self.queue)}
        thread = thread or self.open(body["title"], members)
        return 200, self.post_json(thread, self.write(thread, REFEREE, body["raw"]), True)

    def upload(self, request):
        form = request.form()
        assert form["upload_type"].get_content() == "composer"
        key = self.keep_upload(form["file"])
        return 200, {"url": f"/uploads/default/{key}", "short_url": f"upload://{key}"}
