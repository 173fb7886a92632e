"""The review page, and the decisions that come back from it."""
