"""A game said back in plain words: its rules page, and the editor's account of each part."""
