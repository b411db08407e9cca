"""Revisions 1 and 2, the rules of releases 0.1 and 0.2. Nothing here is needed to read today's rules.

They were reconstructed without the rulebook, and are kept so that their saves replay. Each class derives from
today's of the same name and overrides what differed. Their work is counted exactly as it was then, since a
save that ended at the limit on work must end at the same point.
"""
