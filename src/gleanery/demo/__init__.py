"""Three made-up bicycle shops that look nothing alike, and a tour of gleanery on them."""
