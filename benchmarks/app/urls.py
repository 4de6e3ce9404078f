from django.contrib.sessions.models import Session
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from arbiter.keys import new_key
from benchmarks.app.tasks import push
from duelarcane import urls


@csrf_exempt
def floor(request: HttpRequest) -> JsonResponse:
    """The stack with no game in it: one row written, an empty task, one push."""
    Session.objects.create(session_key=new_key(), expire_date=timezone.now())
    push.delay()
    return JsonResponse({})


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
