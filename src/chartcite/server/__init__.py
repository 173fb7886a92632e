"""`chartcite serve`: the review page and the HTTP API over a store."""
