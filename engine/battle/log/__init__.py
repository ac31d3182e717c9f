"""A battle's log of stored changes: making, replaying and checking it."""
