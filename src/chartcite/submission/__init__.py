"""ArchEHR-QA submissions: making, checking, writing and reading them."""
