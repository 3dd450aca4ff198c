"""The pages for people. Each gathers what its template shows."""
