"""Converters from torch checkpoints to the formats that run fast. `conversion.converted` starts them."""
