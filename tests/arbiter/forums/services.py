"""Discord and Discourse for the mock server, each refusing what the real one is known to."""

import re
from collections import defaultdict
from itertools import count
from urllib.parse import parse_qsl, urlsplit

PRIVATE = re.compile(r"//(localhost|127\.|10\.|192\.168\.|[^./]+[:/])")


class Discord:
    """One channel. `threads` has the messages of each thread, and under None the channel's own."""

    def __init__(self):
        self.is_forum = False
        self.threads, self.names, self.ids = {None: []}, {}, count(100)

    def answer(self, request):
        address, message = urlsplit(request.path), request.json
        query = dict(parse_qsl(address.query))
        thread = query.get("thread_id")
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", request.headers["User-Agent"]):
            return 403, {"message": "internal network error", "code": 40333}
        if not address.path.startswith("/api/v10/"):
            return 429, {"retry_after": 1_800}  # milliseconds, in an old version
        if field := next(self.bad_fields(message, request.parts), None):
            errors = {field: {"_errors": [{"message": f"Not a valid {field}"}]}}
            return 400, {"message": "Invalid Form Body", "code": 50035, "errors": errors}
        if "thread_name" in message:
            if thread or not self.is_forum:
                return 400, {"message": "No new thread here", "code": 220002 if thread else 220003}
            thread = str(next(self.ids))
            self.threads[thread], self.names[thread] = [], message["thread_name"]
        elif self.is_forum and not thread:
            return 400, {"message": "A thread_name or thread_id is needed", "code": 220001}
        if thread not in self.threads:
            return 400, {"message": "Unknown Channel", "code": 10003}
        self.threads[thread].append(message)
        return 200, {"content": message["content"], "channel_id": thread or "1"}

    def bad_fields(self, message, parts):
        name = message.get("username", "Hook")
        is_bad = {
            "content": not 0 < len(message["content"].strip()) <= 2_000,
            "username": not 0 < len(name) <= 80
            or re.search("discord|clyde|everyone|here|```", name.lower()),
            "avatar_url": PRIVATE.search(message.get("avatar_url", "")),
            "embeds": PRIVATE.search(str(message.get("embeds"))),
            "thread_name": not 0 < len(message.get("thread_name", "A")) <= 100,
            "attachments": any(
                f"files[{each['id']}]" not in parts for each in message.get("attachments", ())
            ),
        }
        return (field for field, bad in is_bad.items() if bad)


class Discourse:
    """A forum with its usual settings. Someone else began topic 42."""

    def __init__(self):
        self.is_staff, self.is_new_user = False, False
        self.topics, self.titles, self.ids = defaultdict(list), {}, count(100)

    def answer(self, request):
        post = request.json
        if (request.headers["Api-Key"], request.headers["Api-Username"]) != ("k3y", "ref"):
            return 403, {"errors": ["The API username or key is invalid."]}
        if errors := list(self.errors(post)):
            return 422, {"action": "create_post", "errors": errors}
        topic = post.get("topic_id") or next(self.ids)
        if "title" in post:
            self.titles[topic] = post["title"]
        self.topics[topic].append(post["raw"])
        return 200, {"cooked": post["raw"] * 20, "topic_id": topic}

    def errors(self, post):
        raw, topic = post["raw"], post.get("topic_id")
        if not 20 <= len(raw) <= 32_000:
            yield "Body is too short or too long"
        if topic is None and not 15 <= len(post["title"]) <= 255:
            yield "Title is too short or too long"
        if topic is None and post["title"] in self.titles.values():
            yield "Title has already been used"
        if self.is_staff:
            return
        if any(raw in posts for posts in self.topics.values()):
            yield "Body is too similar to what you recently posted"
        if topic and topic not in self.titles and len(self.topics[topic]) >= 3:
            yield "No more than 3 consecutive replies are allowed."
        if self.is_new_user and sum("](http" in p for t in self.topics.values() for p in t) >= 3:
            yield "Sorry, new users cannot post more links to that host."
