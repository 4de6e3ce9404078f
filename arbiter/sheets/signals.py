"""The events of a sheet that other apps can listen to. Each is sent inside the transaction."""

from django.dispatch import Signal

# With the `sheet`, `by` whom unless approval was waived, and their `remark` if it is sent back.
sheet_answered = Signal()
