"""The events of a chronicle that other apps can listen to. Each is sent with `join_request`."""

from django.dispatch import Signal

join_requested = Signal()
join_answered = Signal()
