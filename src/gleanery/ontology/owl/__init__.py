"""OWL as Protégé saves it: Turtle, RDF/XML and OWL/XML."""
