"""Notices by web push: to a phone or a desktop, through the push service of its browser."""
