from django import template

from arbiter.broadcasts import topic_signer

register = template.Library()


@register.simple_tag
def live_address(topic: str) -> str:
    """The address of the socket for a topic.

    For the `data-live` of an element with an id, which `js/live.js` then keeps current.
    """
    return f"/ws/topics/{topic_signer().sign(topic)}/"
