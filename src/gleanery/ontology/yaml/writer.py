"""An ontology as YAML text."""

import re

import yaml

from gleanery.ontology.model import VERSION, Ontology, present


def to_yaml(ontology: Ontology) -> str:
    """The ontology as text that needs no other file and no built-in."""
    head = {"version": VERSION, "name": ontology.name, "iri": ontology.iri}
    data = present(head) | ontology.to_data()
    return yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )


def flow_yaml(data: object) -> str:
    """Data as YAML in braces, which no indentation can change."""
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=True
    ).strip()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Escapes keep the control characters that the strict reader refuses out of the file.
        style = '"' if re.search(r"[\x00-\x1f\x7f-\xa0\u2028\u2029]", data) else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)
