"""The pipeline stages: Haystack components that each take and return a batch of cases."""
