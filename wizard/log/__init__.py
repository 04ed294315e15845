"""The log of a walk: writing it, replaying it and comparing two."""
