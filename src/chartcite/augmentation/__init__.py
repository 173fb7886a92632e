"""Expands labelled cases with reworded variants that keep their labels and their facts."""
