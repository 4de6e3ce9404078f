from django.db import models


class Submission(models.Model):
    """A request that must take effect only once, and the answer that it got.

    `answer` is empty while the request runs. It is encrypted with a secret that only the sender
    has, since it can hold a session cookie, a seat link or an API token.
    """

    key_hash = models.CharField(max_length=64, unique=True)
    content_hash = models.CharField(max_length=64)
    answer = models.TextField(blank=True)
    received_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key_hash[:12]
