"""Forums: engines and their stock wrappers, the post rubric, threads, and pseudonyms."""
