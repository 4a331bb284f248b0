"""Reads a theory in English. No word is ever deleted: the grammar accounts for it, or a repair records it."""
