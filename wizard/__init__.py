"""A wizard that walks a cluster-analysis flowchart."""
