"""Values that identify something: URLs, emails, phone numbers and GTINs."""

from gleanery.values.identifiers.gtins import read_gtins
from gleanery.values.identifiers.links import read_emails, read_images, read_urls
from gleanery.values.identifiers.phones import read_phones

__all__ = ["read_emails", "read_gtins", "read_images", "read_phones", "read_urls"]
