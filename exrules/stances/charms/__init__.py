"""The charms of the stance system: their records, their catalog and what each does."""
