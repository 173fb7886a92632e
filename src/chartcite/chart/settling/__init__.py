"""Steps that apply a chart's state to a case's evidence, so that nothing is told as it no longer is."""
