"""Values laid out for people: as text, tables, charts, threads and maps."""
