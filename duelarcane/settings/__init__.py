"""One set of settings for both ways to run. docs/deploying.md lists the variables they read."""

import django_stubs_ext

from duelarcane.settings.accounts import *
from duelarcane.settings.api import *
from duelarcane.settings.backends import *
from duelarcane.settings.limits import *
from duelarcane.settings.logs import *
from duelarcane.settings.panel import *
from duelarcane.settings.providers import *
from duelarcane.settings.security import *
from duelarcane.settings.tasks import *
from duelarcane.settings.web import *

django_stubs_ext.monkeypatch()
