"""A django-machina forum on loopback, in a process of its own, since Django's settings are global.

It prints its port. Each line of input is a JSON list of `[board, subject, author, text]` to post,
and each line of output lists the paths that were asked for since the line before.
"""

import json
import sys
import threading
from pathlib import Path
from wsgiref.simple_server import WSGIRequestHandler, make_server

import django
import machina
from django.conf import settings

APPS = """forum forum_conversation forum_conversation.forum_attachments
forum_conversation.forum_polls forum_feeds forum_moderation forum_search forum_tracking
forum_member forum_permission""".split()
DJANGO = "auth contenttypes sessions messages staticfiles".split()
CACHE = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}

urlpatterns = []
asked = []


def configure(folder):
    settings.configure(
        SECRET_KEY="only for tests",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF="__main__",
        STATIC_URL="/static/",
        DATABASES={
            "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "forum.db"}
        },
        INSTALLED_APPS=[
            *(f"django.contrib.{name}" for name in DJANGO),
            *("mptt", "haystack", "widget_tweaks", "machina"),
            *(f"machina.apps.{name}" for name in APPS),
        ],
        MIGRATION_MODULES={name.rpartition(".")[2]: None for name in [*APPS, *DJANGO]},
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "machina.apps.forum_permission.middleware.ForumPermissionMiddleware",
        ],
        SESSION_ENGINE="django.contrib.sessions.backends.cache",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [machina.MACHINA_MAIN_TEMPLATE_DIR],
                "APP_DIRS": True,
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.auth.context_processors.auth",
                        "machina.core.context_processors.metadata",
                    ]
                },
            }
        ],
        CACHES={"default": CACHE, "machina_attachments": CACHE},
        HAYSTACK_CONNECTIONS={
            "default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}
        },
        MACHINA_TOPIC_POSTS_NUMBER_PER_PAGE=4,
        MACHINA_FORUM_TOPICS_NUMBER_PER_PAGE=2,
        MACHINA_DEFAULT_AUTHENTICATED_USER_FORUM_PERMISSIONS=[],
    )
    django.setup()


def add_post(board, subject, author, text):
    from django.contrib.auth.models import AnonymousUser, User
    from machina.apps.forum.models import Forum
    from machina.apps.forum_conversation.models import Post, Topic
    from machina.apps.forum_permission.shortcuts import assign_perm

    user, _ = User.objects.get_or_create(username=author)
    forum, is_new = Forum.objects.get_or_create(name=board, type=Forum.FORUM_POST)
    for permission in ("can_see_forum", "can_read_forum", "can_reply_to_topics") if is_new else ():
        assign_perm(permission, AnonymousUser(), forum)
    state = {"poster": user, "type": Topic.TOPIC_POST, "status": Topic.TOPIC_UNLOCKED}
    topic, is_new = Topic.objects.get_or_create(forum=forum, subject=subject, defaults=state)
    subject = subject if is_new else f"Re: {subject}"
    Post.objects.create(topic=topic, poster=user, subject=subject, content=text)


class Handler(WSGIRequestHandler):
    def parse_request(self):
        is_sound = super().parse_request()
        asked.append(self.path)
        return is_sound

    def log_message(self, *_):
        pass


def main():
    configure(Path(sys.argv[1]))
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application
    from django.urls import include, path

    urlpatterns.append(path("forum/", include("machina.urls")))
    call_command("migrate", run_syncdb=True, verbosity=0)
    server = make_server("127.0.0.1", 0, get_wsgi_application(), handler_class=Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_port, flush=True)
    for line in sys.stdin:
        for post in json.loads(line):
            add_post(*post)
        print(json.dumps(asked), flush=True)
        asked.clear()


if __name__ == "__main__":
    main()
