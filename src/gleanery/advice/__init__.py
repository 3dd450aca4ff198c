"""Help for whoever writes the ontology: why a value was chosen, and a draft to start from."""
