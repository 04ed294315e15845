"""Each topic declares, in its `TOPIC`, the settings, steps, facts, questions and sections that it brings to a flow."""
