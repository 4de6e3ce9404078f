"""Reads characters that were written elsewhere: savaged.us exports and pasted stat blocks."""
