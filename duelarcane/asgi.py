"""The ASGI application: static files, Django and websockets."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duelarcane.settings")
django.setup(set_prefix=False)

from arbiter.live.routing import application as sockets
from arbiter.operations.sockets import SocketCounter
from duelarcane.handler import Handler
from duelarcane.static import StaticFiles

application = ProtocolTypeRouter(
    {"http": StaticFiles(Handler()), "websocket": SocketCounter(sockets)}
)
