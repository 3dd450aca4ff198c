"""The YAML form of an ontology."""

from gleanery.ontology.yaml.reader import read_yaml
from gleanery.ontology.yaml.writer import flow_yaml, to_yaml

__all__ = ["flow_yaml", "read_yaml", "to_yaml"]
