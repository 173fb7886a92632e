"""A team's inbox in one SQLite file: messages, drafts, decisions, who may see them, and who did."""
