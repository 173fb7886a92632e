"""Links from answer sentences to the note sentences that support them."""
