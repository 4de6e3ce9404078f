from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from arbiter.pages.models import Submission

SUBMISSIONS_KEPT_FOR = timedelta(days=1)


@shared_task(name="arbiter.pages.tasks.delete_old_submissions")
def delete_old_submissions() -> None:
    Submission.objects.filter(received_at__lt=timezone.now() - SUBMISSIONS_KEPT_FOR).delete()
