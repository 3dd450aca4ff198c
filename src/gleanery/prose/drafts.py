"""A record while its values are being gathered."""

from dataclasses import dataclass, field

from gleanery.ontology import Class, Property
from gleanery.records import Evidence, Record, Value


@dataclass(slots=True, eq=False)
class Draft:
    cls: Class
    status: str | None = None
    values: dict[str, list[Value]] = field(default_factory=dict)
    evidence: dict[str, list[Evidence]] = field(default_factory=dict)
    warnings: dict[str, str] = field(default_factory=dict)
    gathered: Property | None = None
    """The property that holds the names of the other roles, if the rule did not fill it."""

    def add(
        self, prop: Property, value: Value, evidence: Evidence, warning: str | None = None
    ) -> None:
        """Give the property a value, unless it has this one, or all that it can hold."""
        held = self.values.setdefault(prop.name, [])
        if value not in held and len(held) != (prop.max_count if prop.many else 1):
            held.append(value)
            self.evidence.setdefault(prop.name, []).append(evidence)
            if warning:
                self.warnings[prop.name] = warning

    @property
    def is_complete(self) -> bool:
        return bool(self.values) and self.cls.has_required(self.properties())

    def properties(self) -> dict[str, Value]:
        return {
            name: self.values.get(name, []) if prop.many else self.values.get(name, [None])[0]
            for name, prop in self.cls.properties.items()
        }

    def record(self, source: str, url: str | None, date: str | None) -> Record:
        """The finished record. `date` is that of the source, which a fact carries."""
        values = self.properties()
        if self.status:
            values = {"@status": self.status} | ({"@date": date} if date else {}) | values
        return Record.assemble(self.cls.name, source, url, values, self.evidence, self.warnings)
