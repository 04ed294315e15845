"""The analysis itself: its state, its methods, and the topics whose steps, facts and settings a flow names."""
