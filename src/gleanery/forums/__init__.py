"""Forums: engines and their stock wrappers, induction, threads, and pseudonyms."""
