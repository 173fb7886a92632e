"""Pure functions over clinical text. Their rules are the data files in `resources/`."""
