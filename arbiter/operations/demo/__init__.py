"""The example chronicle that `manage.py demo` adds."""
