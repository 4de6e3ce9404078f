from django.contrib import admin

from arbiter.chronicles.models import AuditEntry
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.sidebar import Section


@admin.register(AuditEntry)
class AuditEntryAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "history_edu", 90
    can_add = can_change = False
    fields = list_display = ["text", "by", "chronicle", "at"]
    list_display_links = None
    list_filter = ["chronicle", "by"]
    list_select_related = ["by", "chronicle"]
    search_fields = ["text"]
