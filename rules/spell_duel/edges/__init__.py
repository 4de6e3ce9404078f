"""Edges and Hindrances. Both are an `Edge` here, since they are played in the same way."""
