from arbiter.chronicles.admin import audit, invitations, join_requests, members, settings

__all__ = ["audit", "invitations", "join_requests", "members", "settings"]
