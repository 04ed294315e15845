"""The flow file, and the walk along it."""
