"""The formats that messages and notes come in, one a file. `data.inbox` and `data.notes` put them together."""
