"""The database: pages, wrappers, merged records with their evidence and history, and search."""
