"""The interpreter of flow files. It knows no statistics: a `Vocabulary` gives it the steps, facts and settings."""
