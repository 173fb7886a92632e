"""What is asked of a chat model, and how its replies are read. Nothing here sends a request."""
