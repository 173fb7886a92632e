"""What a patient's chart says is true now, and what that means for the evidence of a reply."""
