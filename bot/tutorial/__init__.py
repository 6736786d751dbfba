"""/tutorial: lessons that are played on the real rules and the real panel.

A lesson has no table, so no list of games, clock, reminder or ladder ever meets one.
"""
