from arbiter.chronicles.admin import audit, invitations, members, settings

__all__ = ["audit", "invitations", "members", "settings"]
