"""Training the models that the stages load. Needs the `train` extra."""
