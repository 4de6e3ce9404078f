"""A Django app that benchmarked sites install: commands that make test data, and the floor."""
